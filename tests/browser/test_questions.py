from playwright.sync_api import expect

ASK = "from minimax_lab.classroom import predict\npredict({!r}, {})"


def test_a_choice_is_answered_with_its_reason_before_anything_is_revealed(notebook):
    question = notebook.run(ASK.format("empty-board", "'<b>the result</b>'"))
    expect(question.locator(".choices button")).to_have_count(3)
    expect(question.get_by_role("button", name="Show the answer")).to_be_hidden()
    question.get_by_role("button", name="O wins").click()
    expect(question.get_by_role("status")).to_contain_text("Not quite. A mark on the board")
    expect(question).not_to_contain_text("the result")
    question.get_by_role("button", name="a draw").click()
    expect(question.locator("pre")).to_have_text("<b>the result</b>")
    expect(question).to_contain_text("Every first move draws")


def test_a_number(notebook):
    question = notebook.run(ASK.format("deeper-value", "TicTacToe.initial"))
    for typed, reply in [
        ("five", "Type a number"),
        (" 9 ", "the greatest leaf"),
        ("−1", "sure of more"),
        ("1,000", "hold Max to less"),
    ]:
        question.get_by_label("Your answer").fill(typed)
        question.get_by_label("Your answer").press("Enter")
        expect(question.get_by_role("status")).to_contain_text(reply)
    expect(question.locator("img")).to_have_count(0)
    question.get_by_role("button", name="Show the answer").click()
    expect(question.get_by_label("Your answer")).to_have_value("5")
    expect(question.locator("img")).to_be_visible()


def test_clicks_on_a_tree(notebook):
    question = notebook.run(ASK.format("first-branch", None))
    nodes, check = question.get_by_role("checkbox"), question.get_by_role("button", name="Check")
    nodes.nth(2).click()
    check.click()
    expect(question.get_by_role("status")).to_contain_text("The 13 is tempting")
    nodes.nth(2).press("Space")
    nodes.nth(1).click()
    check.click()
    expect(question.get_by_role("status")).to_have_text("Right.")
    expect(question).to_contain_text("Max should take C")
