"""The Deals view in a real browser."""

import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardodds

SCRIPT = 'dealer west\ncondition aces(north) == 4\naction average "<b>kings</b>" kings(north), printall'
LESSON = Path(__file__).parents[2] / "examples" / "scripts" / "lesson.dlr"


def shown_deals(page):
    """The diagrams, read back as PBN deal strings."""
    deals = page.locator(".board").evaluate_all(
        """boards => boards.map(board => [...board.querySelectorAll(".hand")].map(
            hand => [...hand.children].map(suit => suit.lastChild.textContent).join(".")).join("|"))"""
    )
    return ["N:" + deal.replace("10", "T").translate(str.maketrans("|", " ", " —")) for deal in deals]


def downloaded(page, form):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {form.upper()}").click()
    assert download.value.suggested_filename == f"deals.{form}"
    return Path(download.value.path()).read_text()


def written(answer):
    file = io.StringIO()
    answer.write(file)
    return file.getvalue()


def test_the_boards_and_both_downloads_are_the_librarys(visit):
    page = visit("deals", condition="hcp(north) == 20", n=5, seed=9)
    answers = {form: cardodds.deal("hcp(north) == 20", n=5, seed=9, format=form) for form in ("pbn", "lin")}
    expect(page.locator(".figure")).to_have_text(answers["pbn"].probability.text)
    assert shown_deals(page) == list(answers["pbn"].deals)
    assert page.locator(".seat.north .seat-name").all_inner_texts() == ["North 20 HCP"] * 5
    second = page.get_by_role("article", name="Board 2")
    expect(second).to_contain_text("East deals")
    assert second.locator(".vulnerable").all_inner_texts() == ["N", "S"]
    for form, answer in answers.items():
        assert downloaded(page, form) == written(answer)


def test_a_link_keeps_its_boards(visit, settled):
    page = visit("deals", condition="spades(south) >= 6")
    first = shown_deals(page)
    page.get_by_role("button", name="Deal again").click()
    settled()
    second = shown_deals(page)
    assert len(second) == 8 and second != first
    page.reload()
    settled()
    assert shown_deals(page) == second
    page.go_back()
    expect(page.get_by_label("Seed")).to_have_value("")
    settled()
    assert shown_deals(page) == first


def test_a_pasted_script(visit, settled):
    page = visit("deals", n=3)
    page.get_by_role("radio", name="A dealer script").check()
    expect(page.locator(".notice")).to_contain_text("Paste a script")
    page.get_by_label("Script", exact=True).fill(SCRIPT)
    expect(page.locator(".forms")).to_contain_text("11/4165")
    expect(page.locator("table")).to_contain_text("<b>kings</b>")
    assert shown_deals(page) == list(cardodds.dealer(SCRIPT, produce=3, seed=1).deals)
    assert downloaded(page, "lin") == written(cardodds.dealer(SCRIPT, produce=3, seed=1, format="lin"))


def test_a_lessons_boards_are_there_to_use_before_their_odds(visit, screenshot):
    page = visit("deals", phone=True, source="script", n=16, seed=6)
    page.get_by_label("Script", exact=True).fill(LESSON.read_text())
    expect(page.locator("[data-interim] .board")).to_have_count(16)
    screenshot("deals-boards-first")
    assert shown_deals(page)[0].startswith("N:A9654.K.AQ92.863 .Q6542.JT53.JT74 KT82.AJT87.4.KQ9")
    points = page.get_by_role("article", name="Board 1", exact=True).locator(".seat-name").all_inner_texts()
    assert points == ["North 13 HCP", "East 4 HCP", "South 13 HCP", "West 10 HCP"]
    assert "SA9654HKDAQ92C863" in downloaded(page, "lin").splitlines()[0]
    assert page.locator("[data-interim] .board").count() == 16


def test_a_mix_names_each_boards_type(visit):
    page = visit("deals", mix="75%: aces(north) == 4\n25%: aces(north) == 0", n=4)
    types = page.locator(".board-type").all_inner_texts()
    assert sorted(types) == ["aces(north) == 0"] + ["aces(north) == 4"] * 3
    assert [f"aces(north) == {deal.split()[0].count('A')}" for deal in shown_deals(page)] == types
    expect(page.locator("table")).to_contain_text("True frequency")


@pytest.mark.parametrize(
    ("values", "field", "words"),
    [
        ({"script": "a = 1\ncondition hpc(north)"}, "script", "Line 2, column 11"),
        ({"script": "1", "n": 5000}, "n", "1,000"),
        ({"condition": "spades(north) == 7 and spades(south) == 7"}, "condition", "No deal"),
    ],
)
def test_an_error_stands_beside_its_field(visit, values, field, words):
    page = visit("deals", **values)
    expect(page.locator(f".field:has([name={field}]) .field-error")).to_contain_text(words)
    expect(page.locator(".board")).to_have_count(0)


@pytest.mark.parametrize(("phone", "dark"), [(False, False), (True, True)])
def test_every_example_answers_accessibly(visit, settled, accessible, screenshot, phone, dark):
    page = visit("deals", phone=phone, dark=dark)
    for place, example in enumerate(page.locator(".examples .chip").all()):
        example.click()
        settled()
        expect(page.locator(".badge")).to_have_text("Exact")
        expect(page.locator(".board")).to_have_count(8)
        if place in (1, 4):
            accessible()
            screenshot(f"deals-{place}-{'phone' if phone else 'desktop'}")


def test_a_dozen_boards_print_on_a_page(visit):
    page = visit("deals", n=24, seed=1)
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.printed")
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
        assert pdf.count(b"/Type /Page\n") == 2
