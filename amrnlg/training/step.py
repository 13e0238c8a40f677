"""One update of the weights with Adam."""

from typing import Any

from amrnlg.neural.backend import keras, tf
from amrnlg.neural.recurrence import Tensor
from amrnlg.training.batches import Batch
from amrnlg.training.recipe import Recipe

BETA_2 = 0.98


class FusedAdam(keras.optimizers.Adam):
    """Keras's update as one operation for each variable. It has thirty, all to trace and run."""

    def update_step(self, gradient: Tensor, variable: Any, learning_rate: Tensor) -> None:
        index, step = self._get_variable_index(variable), tf.cast(self.iterations + 1, tf.float32)
        tf.raw_ops.ResourceApplyAdam(
            var=variable.handle,
            m=self._momentums[index].handle,
            v=self._velocities[index].handle,
            beta1_power=self.beta_1**step,
            beta2_power=self.beta_2**step,
            lr=learning_rate,
            beta1=self.beta_1,
            beta2=self.beta_2,
            epsilon=self.epsilon,
            grad=gradient,
        )


class Stepper:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._variables = recipe, recipe.model.trainable_variables
        self.optimizer = FusedAdam(beta_2=BETA_2, global_clipnorm=recipe.max_gradient_norm)
        self.optimizer.build(self._variables)
        self._traced: Any = None

    def __call__(self, batch: Batch, learning_rate: float, seed: int) -> float:
        """Train on one batch, and return its loss."""
        arguments = (batch.sources, batch.targets, batch.weights, learning_rate, seed)
        kinds = (tf.int32, tf.int32, tf.float32, tf.float32, tf.int64)
        tensors = list(map(tf.convert_to_tensor, arguments, kinds))
        if self._traced is None:
            # Lengths are left open, so that the step is traced once.
            signature = [
                tf.TensorSpec([None, None, *tensor.shape[2:]][: tensor.ndim], tensor.dtype)
                for tensor in tensors
            ]
            step = tf.function(self._step, autograph=False)
            self._traced = step.get_concrete_function(*signature)
        return float(self._traced(*tensors))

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
        self.optimizer.learning_rate = learning_rate
        self.optimizer.apply(dense, self._variables)
        return loss
