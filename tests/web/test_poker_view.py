"""The Poker view: the grid, the texts and the cards stay in step."""

from playwright.sync_api import expect


def test_a_range_is_painted_and_typed_on_a_phone(visit, settled, accessible, screenshot):
    page = visit("poker", phone=True, hands="AhKh\nQQ+,7h6h")
    text = page.get_by_label("Hand or range of player 2")
    grid = page.get_by_role("group", name="Range", exact=True)

    def cell(name):
        return grid.get_by_role("button", name=name, exact=True)

    def middle(name):
        box = cell(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    expect(cell("76s")).to_have_attribute("aria-pressed", "mixed")
    cell("JJ").click()
    cell("AA").click()
    expect(text).to_have_value("KK-JJ,7h6h")
    page.mouse.move(*middle("AKs"))
    page.mouse.down()
    page.mouse.move(*middle("A9s"))
    page.mouse.up()
    expect(text).to_have_value("KK-JJ,A9s+,7h6h")
    cell("22").press("Enter")
    expect(text).to_have_value("KK-JJ,22,A9s+,7h6h")
    # A finger that runs down the pairs brushes the corners of the hands beside them.
    (x, y), (last_x, last_y) = middle("99"), middle("55")
    page.mouse.move(x + 5, y)
    page.mouse.down()
    page.mouse.move(last_x + 5, last_y, steps=25)
    page.mouse.up()
    expect(text).to_have_value("KK-JJ,99-55,22,A9s+,7h6h")
    text.fill("TT+")
    expect(cell("TT")).to_have_attribute("aria-pressed", "true")
    expect(cell("AKs")).to_have_attribute("aria-pressed", "false")

    page.get_by_role("radio", name="Board").check()
    cards = page.get_by_role("group", name="Cards")
    expect(cards.get_by_role("button", name="ace of hearts")).to_be_disabled()
    for card in ("queen of hearts", "7 of hearts", "2 of clubs"):
        cards.get_by_role("button", name=card).click()
    expect(page.get_by_role("textbox", name="Board")).to_have_value("Qh7h2c")
    expect(page.locator(".headline")).to_contain_text("against TT+ on Q")
    settled()
    page.get_by_role("button", name="QQ: ").click()
    expect(page.locator("#answer")).to_contain_text("By suit: Q")
    accessible()
    screenshot("poker-flop-phone")

    page.get_by_role("button", name="Add a player").click()
    expect(page.locator("#answer")).to_contain_text("Give player 3 a hand")
    page.keyboard.type("AhQd")
    expect(page.locator(".field-error mark")).to_have_text("Ah")
