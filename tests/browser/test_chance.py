from playwright.sync_api import expect

from .helpers import button

TREE = "A: [B: Chance([3, 12, 8]), C: Chance([D: [0, 5], 9], [0.9, 0.1])]"
ODDS = ["1/3", "1/3", "1/3", "0.9", "0.1"]


def test_a_branch_of_a_chance_node_moves_with_its_probability(notebook):
    explorer = notebook.run(f"explore(trace(expectiminimax, TreeGame({TREE!r})))")
    expect(explorer.locator(".node circle")).to_have_count(2)
    expect(explorer.locator(".probability")).to_have_text(ODDS)
    explorer.locator("[data-node='9']").click()
    explorer.get_by_label("Leaf value").fill("90")
    explorer.get_by_label("Leaf value").press("Enter")
    expect(explorer.locator(".result")).to_have_text("value 9, move 1")
    button(explorer, "Move left").click()
    expect(explorer.locator(".probability")).to_have_text([*ODDS[:3], "0.1", "0.9"])
    expect(explorer.locator(".result")).to_have_text("value 9, move 1")


def test_a_sheet_with_chance_asks_only_for_values(notebook):
    sheet = notebook.run(f"from minimax_lab.classroom import by_hand\nby_hand({TREE!r})")
    expect(sheet.locator(".probability")).to_have_text(ODDS)
    expect(sheet.locator("button.cut, select")).to_have_count(0)
    for name in "AD":
        expect(sheet.get_by_label(f"Value of {name}")).to_be_in_viewport()
    for name, value in {"A": "7.67", "B": "23/3", "C": "4.5", "D": "0"}.items():
        sheet.get_by_label(f"Value of {name}").fill(value)
    button(sheet, "Check").click()
    expect(sheet.get_by_role("status")).to_contain_text("returns 0.9 × 0 + 0.1 × 9 = 0.9.")


def test_a_question_about_a_tree_with_chance(notebook):
    asked = {"tree": TREE, "nodes": {"0": "B.", "1": "C is a gamble."}, "right": ["0"]}
    question = notebook.run(
        "from minimax_lab.display.widgets.question.widget import Question\n"
        f"Question('bet', {asked}, None)"
    )
    expect(question.locator(".probability")).to_have_text(ODDS)
    question.get_by_role("checkbox").last.click()
    button(question, "Check").click()
    expect(question.get_by_role("status")).to_contain_text("C is a gamble.")
