"""The Keras layers against the paper's equations, and NumPy against Keras."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from amrnlg.abstraction.alignment import Copy, abstract_tokens
from amrnlg.abstraction.items import symbols
from amrnlg.abstraction.pairs import abstract_pairs
from amrnlg.abstraction.vocabulary import BOS, EOS
from amrnlg.domains import load_domain
from amrnlg.models.attention.decoder import AttentionDecoder
from amrnlg.models.attention.network import AttentionModel
from amrnlg.models.attention.relations import RELATIONS, relations
from amrnlg.models.paper.decoder import PaperDecoder, encode_symbols
from amrnlg.models.paper.lstm import PeepholeLSTM
from amrnlg.models.paper.network import build_paper_model, paper_losses
from amrnlg.neural.actions import pad, to_actions
from amrnlg.neural.backend import keras, tf
from amrnlg.neural.checkpoint import load_checkpoint
from amrnlg.neural.losses import cross_entropy
from amrnlg.neural.recurrence import pack, recur
from amrnlg.neural.variables import set_weights
from amrnlg.training.step import FusedAdam
from benchmarks import paper_model as benchmark


def equations_3_to_7(inputs, kernel, recurrent_kernel, bias, peepholes):
    w_xi, w_xf, w_xc, w_xo = tf.split(kernel, 4, axis=1)
    w_hi, w_hf, w_hc, w_ho = tf.split(recurrent_kernel, 4, axis=1)
    (b_i, b_f, b_c, b_o), (w_ci, w_cf, w_co) = tf.split(bias, 4), tf.unstack(peepholes)
    h = c = tf.zeros((len(inputs), len(w_hi)))
    outputs = []
    for x in tf.unstack(inputs, axis=1):
        i = tf.sigmoid(x @ w_xi + h @ w_hi + w_ci * c + b_i)
        f = tf.sigmoid(x @ w_xf + h @ w_hf + w_cf * c + b_f)
        c = f * c + i * tf.tanh(x @ w_xc + h @ w_hc + b_c)
        o = tf.sigmoid(x @ w_xo + h @ w_ho + w_co * c + b_o)
        h = o * tf.tanh(c)
        outputs.append(h)
    return tf.stack(outputs, axis=1)


@pytest.mark.parametrize(("steps", "one_hot"), [(1, False), (17, False), (16, True)])
def test_outputs_and_gradients_follow_the_equations(steps, one_hot):
    rng = np.random.default_rng(0)
    ids = tf.constant(rng.integers(1, 7, (3, steps)))
    inputs = (
        tf.one_hot(ids, 7) if one_hot else tf.constant(rng.normal(size=(3, steps, 7)), "float32")
    )
    layer = PeepholeLSTM(5, one_hot_size=7 if one_hot else None)
    layer.build(inputs.shape)
    layer.set_weights([rng.normal(0, 0.5, weight.shape) for weight in layer.weights])
    weights = [weight.value for weight in layer.weights]
    probe = rng.normal(size=(3, steps, 5)).astype(np.float32)
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(inputs)
        ours, theirs = layer(ids if one_hot else inputs), equations_3_to_7(inputs, *weights)
        losses = [tf.reduce_sum(outputs * probe) for outputs in (ours, theirs)]
    np.testing.assert_allclose(ours, theirs, atol=1e-5)
    sources = weights if one_hot else [*weights, inputs]
    for got, wanted in zip(*(tape.gradient(loss, sources) for loss in losses), strict=True):
        np.testing.assert_allclose(tf.convert_to_tensor(got), wanted, atol=1e-4)


def test_packed_lstms_side_by_side_follow_the_equations():
    rng, lengths = np.random.default_rng(0), np.array([2, 5, 1, 5, 3])
    keep = np.arange(5) < lengths[:, None]
    shapes = [(2, 5, 5, 36), (2, 9, 36), (2, 3, 9), (2, 5, 5, 9)]  # 9 units fill a vector, and more
    *sources, probe = (tf.constant(rng.normal(size=shape), "float32") for shape in shapes)
    projected, kernel, peepholes = sources
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(sources)
        tokens, places, widths = pack(keep)
        packed = tf.gather(tf.transpose(tf.reshape(projected, [2, 25, 36]), [1, 0, 2]), tokens)
        ours = tf.gather(recur(packed, widths, kernel, peepholes), places)
        theirs = [
            equations_3_to_7(projected[n], tf.eye(36), kernel[n], tf.zeros(36), peepholes[n])
            for n in range(2)
        ]
        both = [h * keep[..., None] for h in (tf.transpose(ours, [2, 0, 1, 3]), tf.stack(theirs))]
        losses = [tf.reduce_sum(outputs * probe) for outputs in both]
    np.testing.assert_allclose(*both, atol=1e-5)
    for got, wanted in zip(*(tape.gradient(loss, sources) for loss in losses), strict=True):
        np.testing.assert_allclose(got, wanted, atol=1e-4)


def test_the_loss_and_the_update_are_the_stock_ones():
    start = np.random.default_rng(0).normal(0, [[1], [1], [200]], (3, 4)).astype(np.float32)
    labels, results = tf.constant(start.argmin(1), tf.int32), []

    def stock(logits, labels):
        return tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits)

    for loss_of, adam in [(cross_entropy, FusedAdam), (stock, keras.optimizers.Adam)]:
        logits, optimizer = keras.Variable(start), adam(0.1, beta_2=0.98, global_clipnorm=1)
        for _ in range(3):
            with tf.GradientTape() as tape:
                losses = loss_of(logits.value, labels) * [1, 2, 0.5]
            optimizer.apply(tape.gradient(losses, [logits.value]), [logits])
        results.append([*losses, *logits.numpy().flat])
    np.testing.assert_allclose(*results, rtol=1e-5, atol=1e-5)


def test_padding_changes_neither_output_nor_gradient():
    layer = PeepholeLSTM(5, one_hot_size=7, return_sequences=False, gate_biases=(1, 1, 1, 1))
    results = []
    for ids in ([[3, 4]] * 3, [[0, 0, 0, 3, 4]] * 3):
        with tf.GradientTape() as tape:
            output = layer(tf.constant(ids))
        results.append([output, *map(tf.convert_to_tensor, tape.gradient(output, layer.weights))])
    for plain, padded in zip(*results):
        np.testing.assert_allclose(plain, padded, atol=1e-6)


def test_without_peepholes_it_is_the_keras_lstm():
    inputs = np.random.default_rng(0).normal(size=(3, 4, 7)).astype(np.float32)
    ours, stock = PeepholeLSTM(5, peepholes=False), keras.layers.LSTM(5, return_sequences=True)
    expected = stock(inputs)
    ours.build(inputs.shape)
    ours.set_weights(stock.get_weights())
    np.testing.assert_allclose(ours(inputs), expected, atol=1e-5)


@pytest.fixture(scope="module")
def pairs():
    return abstract_pairs(load_domain("demo-source").examples[:8])


def numpy_log_probabilities(network, pair):
    """Of each token of the pair's sentence, with the graph alone in its batch."""
    actions = [*to_actions(pair.template, network.words), EOS]
    decoding = network.begin([pair.items])
    scores = []
    for previous, action, token in zip([BOS, *actions], actions, [*pair.template, None]):
        step = decoding.step(np.array([[previous]]))[0, 0]
        is_copy = isinstance(token, Copy)
        if (
            is_copy
            and isinstance(network, PaperDecoder)
            and not pair.items[token.item].is_placeholder
        ):
            action = network.words[abstract_tokens((token,), pair.items)[0]]
        scores.append(step[action])
    return scores


def test_numpy_matches_the_keras_sequential_and_its_loss(paper_model, pairs):
    saved = load_checkpoint(paper_model)
    words = saved.vocabularies["words"]
    model = build_paper_model(saved.settings, len(words))
    set_weights(model, saved.weights)
    assert isinstance(model, keras.Sequential) and len(model.layers) == 7
    sources = pad([encode_symbols(symbols(p.items), words, True) for p in pairs], left=True)
    targets = pad(
        [[BOS, *(words[t] for t in abstract_tokens(p.template, p.items)), EOS] for p in pairs]
    )
    whole = model(sources).numpy()[:, : targets.shape[1]]
    expected = np.log(np.take_along_axis(whole, targets[..., None], 2)[..., 0]) * (targets != 0)
    np.testing.assert_allclose(-paper_losses(model, sources, targets), expected, atol=1e-3)
    network = PaperDecoder(saved.settings, saved.vocabularies, saved.weights)
    for pair, row in zip(pairs, expected):
        scores = numpy_log_probabilities(network, pair)
        np.testing.assert_allclose(scores, row[1 : len(scores) + 1], atol=1e-3)


def test_the_speed_benchmarks_plain_recipe_trains_and_is_scored():
    result = CliRunner().invoke(benchmark.plain, ["demo-target"], catch_exceptions=False)
    report = json.loads(result.stdout)
    assert report["epochs"] == 2
    assert 0 <= report["paper_bleu4"] < 0.5


def test_numpy_matches_the_keras_attention_model(attention_model, pairs):
    saved = load_checkpoint(attention_model)
    model = AttentionModel(saved.settings, {k: len(v) for k, v in saved.vocabularies.items()})
    set_weights(model, saved.weights)
    network = AttentionDecoder(saved.settings, saved.vocabularies, saved.weights)
    targets = pad([[BOS, *to_actions(p.template, network.words), EOS] for p in pairs])
    logits = tf.reduce_mean(
        model(pad([network.encode(p.items) for p in pairs]), targets[:, :-1]), 0
    )
    expected = np.take_along_axis(tf.nn.log_softmax(logits).numpy(), targets[:, 1:, None], 2)
    for pair, row in zip(pairs, expected[..., 0]):
        scores = numpy_log_probabilities(network, pair)
        np.testing.assert_allclose(scores, row[: len(scores)], atol=1e-4)


def test_hypotheses_keep_their_own_state_when_a_beam_is_reordered(attention_model, pairs):
    saved = load_checkpoint(attention_model)
    network = AttentionDecoder(saved.settings, saved.vocabularies, saved.weights)
    actions = [*to_actions(pairs[1].template, network.words), EOS]
    decoding, other = network.begin([pairs[0].items, pairs[1].items]), len(network.words)
    scores = [decoding.step(np.full((2, 1), BOS))[1, 0, actions[0]]]
    decoding.select(np.array([1]), np.array([[0, 0]]))
    for step, (previous, action) in enumerate(zip(actions, actions[1:])):
        place = step % 2
        row = np.roll([previous, other], place)
        scores.append(decoding.step(row[None])[0, place, action])
        decoding.select(np.array([0]), np.array([[1, 0]]))
    np.testing.assert_allclose(scores, numpy_log_probabilities(network, pairs[1]), atol=1e-4)


def test_relations_count_steps_up_down_and_ahead():
    (table,) = relations(np.array([[0, 0, 1, 1, 0]]))  # (0 (1 (2) (3)) (4))
    assert [RELATIONS[n] for n in table[2]] == [
        (2, 0, 0),
        (1, 0, 0),
        (0, 0, 0),
        (1, 1, 1),
        (2, 1, 2),
    ]
    assert RELATIONS[table[0, 3]] == (0, 2, 2)


def test_the_input_is_reversed_between_bos_and_eos(paper_model):
    words = load_checkpoint(paper_model).vocabularies["words"]
    ids = [words["("], words[")"]]
    assert encode_symbols("()", words, reverse=False) == (BOS, *ids, EOS)
    assert encode_symbols("()", words, reverse=True) == (BOS, *ids[::-1], EOS)
