"""A YAML loader that refuses a key given twice. PyYAML lets the later one win, which can drop a budget cap unseen."""

from typing import TYPE_CHECKING, Any

import yaml

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader


class UniqueKeyLoader(SafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        # Checked first, since constructing mixes the keys that `<<` brings with those that override them.
        _check_keys(node, set())
        return super().construct_document(node)


def _check_keys(node: yaml.Node, visited: set[yaml.Node]) -> None:
    if isinstance(node, yaml.ScalarNode) or node in visited:
        return
    visited.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, visited)
        return
    lines: dict[tuple[str, str], int] = {}
    for key, value in node.value:
        if isinstance(key, yaml.ScalarNode) and key.value != "<<":
            if first := lines.get((key.tag, key.value)):
                problem = f"`{key.value}` is already on line {first}; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            lines[key.tag, key.value] = key.start_mark.line + 1
        _check_keys(value, visited)
