"""The paper's model (Section III) as a Keras Sequential."""

from amrnlg.models.paper.lstm import PeepholeLSTM
from amrnlg.neural.architecture import Settings
from amrnlg.neural.backend import keras, tf
from amrnlg.neural.losses import cross_entropy
from amrnlg.neural.recurrence import Tensor, pack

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

    The same as calling the model, but nothing is computed for padding.
    """
    encoder, _, first, *others, output = model.layers
    tokens, places, widths = pack(targets != 0)
    repeated = tf.gather(first.project(encoder(sources)), tokens // tf.shape(targets)[1])
    hidden = first.run(repeated, widths)
    for decoder in others:
        hidden = decoder.run(decoder.project(hidden), widths)
    logits = tf.nn.bias_add(hidden @ output.kernel, output.bias)
    losses = cross_entropy(logits, tf.gather(tf.reshape(targets, [-1]), tokens))
    return tf.where(targets != 0, tf.gather(losses, places), 0.0)
