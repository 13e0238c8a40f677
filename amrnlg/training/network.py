"""The usual trainer: an architecture's recipe, from random weights or a prior's, through `fit`."""

from pkgutil import resolve_name

from amrnlg.abstraction.vocabulary import Vocabulary
from amrnlg.errors import AmrnlgError
from amrnlg.training.growth import grow_weights
from amrnlg.training.rehearsal import rehearsal_pairs
from amrnlg.training.trainer import Run, Trained

_PLATFORMS = "Python 3.11 to 3.13 on Linux, x86-64 Windows or an Apple silicon Mac"


def train_network(run: Run) -> Trained:
    try:
        from amrnlg.neural.backend import keras
    except ModuleNotFoundError as error:
        raise AmrnlgError(
            f"cannot train, as {error.name} is not installed: this is a light install, or a "
            f"platform without TensorFlow. Training needs {_PLATFORMS}; its models generate here"
        ) from error
    from amrnlg.neural.variables import set_weights
    from amrnlg.training.fit import fit
    from amrnlg.training.recipe import Job

    data, options, prior = run.data, run.options, run.prior
    recipe_type = resolve_name(run.settings.architecture.recipe)
    vocabularies = {
        name: (prior.vocabularies[name] if prior else Vocabulary()).grown(tokens)
        for name, tokens in recipe_type.tokens(data.pairs).items()
    }
    keras.utils.set_random_seed(options.seed)
    rehearsal = rehearsal_pairs(prior, data.pairs, options.seed)
    recipe = recipe_type(Job(run.settings, vocabularies, data, options, prior, rehearsal))
    if prior:
        set_weights(recipe.model, grow_weights(prior, vocabularies))
    rate = options.learning_rate or recipe.learning_rate
    progress = fit(recipe, rate, run)
    outcome = {
        "learning_rate": rate,
        "epochs": progress.epoch,
        "steps": progress.epoch * recipe.steps_per_epoch,
        "best_epoch": progress.best_epoch,
        "validation_paper_bleu4": progress.best_score,
    } | ({"general_english": True} if rehearsal else {})
    return Trained(progress.best_weights, outcome, vocabularies)
