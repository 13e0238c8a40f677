"""The loss of Eq. 2."""

from amrnlg.neural.backend import tf
from amrnlg.neural.recurrence import Tensor


def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """(..., V) and (...) -> (...). TensorFlow's own computes each exponential twice."""

    @tf.custom_gradient
    def run(rows: Tensor) -> tuple:
        wanted = tf.stack([tf.range(tf.size(labels)), tf.reshape(labels, [-1])], 1)
        probabilities = tf.nn.softmax(rows)
        # From the likeliest class, whose probability cannot underflow.
        log_total = tf.reduce_max(rows, 1) - tf.math.log(tf.reduce_max(probabilities, 1))

        def gradient(upstream: Tensor) -> Tensor:
            upstream = tf.convert_to_tensor(upstream)
            return tf.tensor_scatter_nd_sub(probabilities * upstream[:, None], wanted, upstream)

        return log_total - tf.gather_nd(rows, wanted), gradient

    return tf.reshape(run(tf.reshape(logits, [-1, tf.shape(logits)[-1]])), tf.shape(labels))
