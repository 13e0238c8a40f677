"""One update of the weights with Adam."""

from typing import Any

from amrnlg.neural.backend import keras, tf
from amrnlg.neural.recurrence import Tensor
from amrnlg.training.batches import Batch
from amrnlg.training.recipe import Recipe

BETA_2 = 0.98


class Stepper:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._variables = recipe, recipe.model.trainable_variables
        self.optimizer = keras.optimizers.Adam(
            beta_2=BETA_2, global_clipnorm=recipe.max_gradient_norm
        )
        self.optimizer.build(self._variables)
        self._apply = tf.function(self._apply_gradients, jit_compile=True, autograph=False)
        self._compiled: Any = None

    def __call__(self, batch: Batch, learning_rate: float, seed: int) -> float:
        """Train on one batch, and return its loss."""
        if self._compiled is None:
            # Lengths are left open, so that the step is traced once.
            signature = [
                tf.TensorSpec([None, None, *batch.sources.shape[2:]], tf.int32),
                tf.TensorSpec([None, None], tf.int32),
                tf.TensorSpec([None], tf.float32),
                tf.TensorSpec([], tf.float32),
                tf.TensorSpec([], tf.int64),
            ]
            self._compiled = tf.function(self._step, signature, autograph=False)
        return float(
            self._compiled(batch.sources, batch.targets, batch.weights, learning_rate, seed)
        )

    def _step(
        self, sources: Tensor, targets: Tensor, weights: Tensor, learning_rate: Tensor, seed: Tensor
    ) -> Tensor:
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(self._recipe.losses(sources, targets, seed) * weights[:, None])
        gradients = tape.gradient(loss, self._variables)
        dense = [
            tf.ensure_shape(tf.convert_to_tensor(gradient), variable.shape)
            for gradient, variable in zip(gradients, self._variables)
        ]
        self._apply(dense, learning_rate)
        return loss

    def _apply_gradients(self, gradients: list[Tensor], learning_rate: Tensor) -> None:
        self.optimizer.learning_rate = learning_rate
        self.optimizer.apply(gradients, self._variables)
