"""The bare loop with 2x2 supersampling, averaged on the CPU. Its depth is one sample's, not the centre's."""

import numpy as np
import with_bare
from PIL import Image


class Stage(with_bare.Stage):
    def make_samples(self):
        return self.make_target(2 * self.size)

    def read_color(self):
        image = Image.frombuffer(
            "RGBX", self.samples.size, self.samples.read(components=4), "raw", "RGBX", 0, 1
        )
        return np.asarray(image.reduce(2))

    def read_depth(self):
        depth = np.frombuffer(self.samples.read(attachment=-1, components=1, dtype="f4"), np.float32)
        return depth.reshape(self.samples.size)[::2, ::2]
