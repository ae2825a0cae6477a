"""Wrong searches made from right ones, by one small change each."""

import ast
import copy
import inspect

SWAPS = {
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
    ast.Is: [ast.IsNot],
    ast.Sub: [ast.Add],
    ast.Or: [ast.And],
    ast.And: [ast.Or],
    ast.USub: [ast.UAdd],
}
NAMES = {"max": "min", "min": "max", "alpha": "beta", "beta": "alpha"}


def mutants(function):
    """Each changes one operator, name or number, or drops one `break`."""
    tree = ast.parse(inspect.getsource(function))

    def changes(node):
        for field, value in ast.iter_fields(node):
            if field == "ops":
                yield from ((field, [new(), *value[1:]]) for new in SWAPS.get(type(value[0]), ()))
            elif field == "op":
                yield from ((field, new()) for new in SWAPS.get(type(value), ()))
            elif field == "id" and value in NAMES and isinstance(node.ctx, ast.Load):
                yield field, NAMES[value]
            elif field == "value" and type(value) is int:
                yield field, value + 1
            elif field == "body" and isinstance(node, ast.If) and type(value[-1]) is ast.Break:
                yield field, [*value[:-1], ast.Pass()]

    for index, node in enumerate(ast.walk(tree)):
        for field, new in changes(node):
            mutant, names = copy.deepcopy(tree), dict(function.__globals__)
            setattr(list(ast.walk(mutant))[index], field, new)
            exec(source := ast.unparse(mutant), names)
            yield source, names[function.__name__]
