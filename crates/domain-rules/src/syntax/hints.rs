//! Hints for syntax from full Python or from other languages that expressions do not support.

/// What to write instead of a word, a symbol or a character that the language does not have.
pub(crate) fn hint(written: &str) -> Option<&'static str> {
    Some(match written {
        "/" | "÷" => "there are only whole numbers: write `//`, which rounds down",
        "&&" | "AND" | "And" | "∧" => "write `and`",
        "||" | "OR" | "Or" | "∨" => "write `or`",
        "!" | "NOT" | "Not" | "¬" => "write `not`",
        "=" => "to compare, write `==`; a move changes the state with `set = { x = \"x + 1\" }`",
        "===" | "is" => "write `==`, or `!=` for `is not`",
        "<>" | "!==" | "≠" | "~=" | "/=" => "write `!=`",
        "=<" | "≤" => "write `<=`",
        "=>" | "≥" => "write `>=`; for \"a implies b\", write `not a or b`",
        "+=" | "-=" | "*=" => "write the whole new value, as in `set = { x = \"x + 1\" }`",
        ":=" => "name the value in `let`",
        "?" | "then" => "write `a if condition else b`",
        "elif" => "write `a if first else b if second else c`",
        "true" | "TRUE" => "write `True`",
        "false" | "FALSE" => "write `False`",
        "None" | "null" | "nil" => {
            "let a number that is not otherwise used, such as -1, stand for nothing"
        }
        "inf" | "float" | "math" => {
            "there are only whole numbers: use a large one, or rule out dead ends with `legal`"
        }
        "mod" => "write `%`",
        "div" => "write `//`",
        "xor" => "write `!=` between booleans, or `^` between numbers",
        "×" | "·" => "write `*`",
        "−" | "–" | "—" => "write the ASCII minus sign `-`",
        "lambda" | "def" => "there are no functions of your own: name a sub-expression in `let`",
        "map" | "filter" => "write a comprehension: `[x + 1 for x in xs if x > 0]`",
        "gcd" | "lcm" => "write `gcd(a, b)` or `lcm(a, b)`, without `math.`",
        "bin" | "hex" | "oct" => "write `format(x, 'b')`, `format(x, 'x')` or `format(x, 'o')`",
        "rjust" | "ljust" | "center" | "zfill" => {
            "write `format(x, '>3')`, with `<`, `^` or `0` in place of `>`"
        }
        "union" | "intersection" | "difference" | "symmetric_difference" => {
            "write `a | b`, `a & b`, `a - b` or `a ^ b`"
        }
        "issubset" | "issuperset" | "isdisjoint" => "write `a <= b`, `a >= b` or `not a & b`",
        "flood_fill" | "floodfill" => "write `reachable(start, board)`",
        "pow" => "write `a ** b`",
        "divmod" => "write `a // b` and `a % b`",
        "round" | "floor" | "ceil" => "`a // b` rounds down, and `(a + b - 1) // b` rounds up",
        "tuple" => "write `list(…)`",
        "count" => "write `xs.count(x)`",
        "length" | "size" => "write `len(xs)`",
        "sort" => "write `sorted(xs)`",
        "reverse" => "write `xs[::-1]`",
        "split" | "splitlines" | "strip" => {
            "write the rows as a list of strings: `[\"#..#\", \"#.@#\"]`, or read them into a constant: `{ file = \"level.txt\" }`"
        }
        "copy" => "remove it: `set` always copies",
        "append" | "pop" | "insert" | "remove" | "extend" => {
            "a list in the state keeps its length: write `set = { \"xs[i]\" = \"…\" }`, and let a number such as 0 stand for an empty place"
        }
        ";" => "join conditions with `and`",
        "“" | "”" | "‘" | "’" | "`" => "write text between straight quotes: 'like this'",
        "（" | "）" | "［" | "］" | "【" | "】" | "，" | "：" | "＝" | "＜" | "＞" | "＋"
        | "－" | "！" => {
            "this is a full-width character: write the ASCII one, such as `(`, `[` or `,`"
        }
        _ => return None,
    })
}
