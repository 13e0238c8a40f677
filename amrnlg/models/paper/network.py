"""The paper's model (Section III) as a Keras Sequential."""

from amrnlg.models.paper.lstm import PeepholeLSTM
from amrnlg.neural.architecture import Settings
from amrnlg.neural.backend import keras, tf
from amrnlg.neural.recurrence import Tensor

# With Keras's default initialisers each layer shrinks its input so much that the stack ignores the
# graph for hundreds of epochs. Wider kernels and open gates let the signal through from the start.
ENCODER_STDDEV = 0.5
DECODER_GAIN = 2.0
ENCODER_BIASES = (0.0, 2.0, 0.0, 1.0)
DECODER_BIASES = (0.0, 1.0, 0.0, 1.0)


def build_paper_model(settings: Settings, vocabulary_size: int) -> keras.Sequential:
    """Symbol ids (B, S) -> a softmax over the vocabulary at each step: (B, max_length + 2, V)."""
    units, normal = settings.units, keras.initializers.RandomNormal
    encoder = PeepholeLSTM(
        units,
        settings.peepholes,
        return_sequences=False,
        one_hot_size=vocabulary_size,
        kernel_initializer=normal(stddev=ENCODER_STDDEV),
        gate_biases=ENCODER_BIASES,
        name="encoder",
    )
    decoders = [
        PeepholeLSTM(
            units,
            settings.peepholes,
            kernel_initializer=normal(stddev=DECODER_GAIN / units**0.5),
            gate_biases=DECODER_BIASES,
            name=f"decoder{layer}",
        )
        for layer in range(settings.layers)
    ]
    return keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            encoder,
            keras.layers.RepeatVector(settings.max_length + 2),
            *decoders,
            keras.layers.Dense(vocabulary_size, activation="softmax", name="output"),
        ]
    )


def paper_losses(model: keras.Sequential, sources: Tensor, targets: Tensor) -> Tensor:
    """The cross-entropy (Eq. 2) of each target token: (B, T).

    The same as calling the model, but it stops at the batch's longest target, and the softmax is
    computed only where there is a token.
    """
    encoder, _, *decoders, output = model.layers
    hidden = tf.tile(tf.transpose(encoder(sources))[None], [tf.shape(targets)[1], 1, 1])
    for decoder in decoders:
        hidden = decoder.run(hidden)
    hidden = tf.transpose(hidden, [2, 0, 1])
    tokens = tf.where(targets != 0)
    logits = tf.nn.bias_add(tf.gather_nd(hidden, tokens) @ output.kernel, output.bias)
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.gather_nd(targets, tokens), logits)
    return tf.scatter_nd(tokens, losses, tf.shape(targets, tf.int64))
