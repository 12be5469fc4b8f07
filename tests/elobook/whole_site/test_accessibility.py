from axe_playwright_python.sync_playwright import Axe

# Preloading copies the style sheets into the page, which the content policy forbids.
OPTIONS = {"resultTypes": ["violations"], "preload": False}


def test_the_admins_main_screens_pass_axe(page, sign_in, site):
    axe = Axe()
    a_round = "tournaments/<key>/rounds/<number>/"
    for route in ("login/", "", a_round, f"{a_round}match/", "reports/<key>/"):
        page.goto(site.address(f"/admin/{route}"))
        assert not axe.run(page, options=OPTIONS).generate_snapshot(), route
        sign_in(site.officer)
