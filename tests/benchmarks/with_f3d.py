import f3d


class Stage:
    """With its defaults, which are no anti-aliasing and no environment light."""

    def __init__(self, size):
        self.engine = f3d.Engine.create_egl()
        self.engine.window.size = size, size

    def add_model(self, path):
        self.engine.scene.add(str(path))

    def draw(self, eye=None):
        if eye:
            self.engine.window.camera.state = f3d.CameraState(eye, (0, 0, 0), (0, 1, 0), 45)
        self.image = self.engine.window.render_to_image()
        return self.image.content

    def save(self, picture, path):
        self.image.save(str(path))
