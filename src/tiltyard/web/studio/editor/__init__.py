"""The encounter editor, made from a system's own models."""


def register() -> None:
    from tiltyard.web.studio.editor import page

    page.register()
