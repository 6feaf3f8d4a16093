"""A data set as PyTorch's DataLoader takes it: copied into each worker, where it starts a renderer."""

from helpers import busy_scene, color

import burnish as bn

installed = []


class Views:
    def __init__(self):
        self.scene, self.renderer = busy_scene(), None
        self.ball = self.scene.find("ball")

    def __len__(self):
        return 6

    def __getitem__(self, index):
        self.renderer = self.renderer or bn.Renderer()
        self.ball.position = (index / 5 - 0.5, 0, 1)
        return color(self.renderer, self.scene, 16)


def install(views):
    installed.append(views)


def fetch(index):
    return installed[0][index]
