"""The Home page: samples, saved fights and the user's files."""


def register() -> None:
    from tiltyard.web.studio.home import page

    page.register()
