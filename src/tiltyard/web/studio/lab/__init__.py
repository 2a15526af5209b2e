"""The Lab page: a designer's questions, answered in other processes."""


def register() -> None:
    from tiltyard.web.studio.lab import page

    page.register()
