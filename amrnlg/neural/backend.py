"""Keras on TensorFlow, imported without its start-up messages. Import both from here."""

import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

__all__ = ["keras", "tf"]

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


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The import makes a million objects that live until exit; scanning them takes seconds."""
    was_enabled = gc.isenabled()
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


with _native_stderr_silenced(), _collector_paused():
    import keras
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    if tf.config.list_physical_devices("GPU"):
        tf.config.experimental.enable_op_determinism()
