"""Keras on TensorFlow, imported without its start-up messages. Import both from here."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

__all__ = ["keras", "runs_in_parallel", "tf"]

os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")


@contextmanager
def _native_stderr_silenced() -> Iterator[None]:
    """TensorFlow writes to file descriptor 2 before it reads TF_CPP_MIN_LOG_LEVEL."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with tempfile.TemporaryFile() as sink:
            os.dup2(sink.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


with _native_stderr_silenced():
    import keras
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    if tf.config.list_physical_devices("GPU"):
        tf.config.experimental.enable_op_determinism()
    tf.function(lambda: tf.ones(1) + 1, jit_compile=True)()  # XLA announces its first use


def runs_in_parallel() -> bool:
    """Whether TensorFlow may run two operations at once."""
    return os.environ.get("TF_NUM_INTEROP_THREADS") != "1" and (os.cpu_count() or 1) > 1
