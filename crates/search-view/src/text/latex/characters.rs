//! How each character is written for pdflatex, and how wide it can be.
//!
//! Widths are in hundredths of an em.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::text::direction::LEFT_TO_RIGHT_MARK;

/// The width of a character that is printed as its code, such as `[U+05D0]`.
pub(super) const CODE_WIDTH: usize = 400;

/// Loads what the scripts in the text need, and makes a character that has no font harmless.
pub(super) fn scripts(body: &str) -> String {
    let foreign: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    let (chinese, other): (Vec<char>, Vec<char>) = foreign.iter().partition(|&&c| is_chinese(c));
    let spare = |characters: &[char]| {
        characters.iter().map(|&c| format!("\\spare{{{c}}}{{{:04X}}}\n", u32::from(c))).join("")
    };
    let mut text = String::new();
    if other.iter().copied().any(is_cyrillic) {
        text += "\\cyrillic\n";
    }
    if !chinese.is_empty() {
        text = format!("{text}\\chinese{{%\n{}}}\n", spare(&chinese));
    }
    text + &spare(&other)
}

/// These are the blocks that the font for Chinese has a file for.
fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{30ff}' | '\u{4e00}'..='\u{9cff}' | '\u{9e00}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

fn is_cyrillic(character: char) -> bool {
    ('\u{400}'..='\u{4ff}').contains(&character)
}

/// A width that the text does not exceed in Computer Modern of any size from `\small` up.
pub(super) fn width(text: &str, is_bold: bool) -> usize {
    let regular = text.chars().map(|character| match character {
        'i' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '[' | ']' | '|' => 30,
        ' ' | '\u{a0}' | 'f' | 'j' | '-' => 35,
        'r' | 's' | 't' | 'I' | '(' | ')' => 41,
        '0'..='9'
        | 'a'
        | 'c'
        | 'e'
        | 'g'
        | 'o'
        | 'z'
        | '/'
        | '*'
        | '$'
        | '?'
        | '’'
        | '“'
        | '”'
        | '–' => 52,
        'm' | '#' | '%' => 86,
        'M' | 'W' => 106,
        'w' => 75,
        'a'..='z' => 58,
        '!'..='~' => 81,
        '→' | '←' | 'α' | 'β' | '∞' | '≥' | '≤' | '−' | '√' => 103,
        '\u{a1}'..='\u{17f}' | '…' => 120,
        _ if is_cyrillic(character) || is_chinese(character) => 120,
        _ => CODE_WIDTH,
    });
    let regular: usize = regular.sum();
    if is_bold { regular * 6 / 5 } else { regular }
}

/// The text as TeX source. Every space is kept, and none is a place to break the line.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (character, next) in text.chars().chain([' ']).tuple_windows() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', character]),
            '\\' => safe += r"\textbackslash{}",
            '~' => safe += r"\textasciitilde{}",
            '^' => safe += r"\textasciicircum{}",
            '<' => safe += r"\textless{}",
            '>' => safe += r"\textgreater{}",
            '|' => safe += r"\textbar{}",
            '\'' => safe += r"\textquotesingle{}",
            '`' => safe += r"\textasciigrave{}",
            // TeX drops a space at the start of a line.
            ' ' if safe.is_empty() => safe += r"\mbox{~}",
            ' ' | '\u{a0}' => safe += "~",
            '→' => safe += r"$\to$",
            '←' => safe += r"$\gets$",
            '█' => safe += r"\rule[-.3\baselineskip]{\fontcharwd\font`x}{\baselineskip}",
            'α' => safe += r"$\alpha$",
            'β' => safe += r"$\beta$",
            '∞' => safe += r"$\infty$",
            '≥' => safe += r"$\ge$",
            '≤' => safe += r"$\le$",
            '−' => safe += "$-$",
            '×' => safe += r"$\times$",
            '·' => safe += r"$\cdot$",
            '√' => safe += r"$\surd$",
            '…' => safe += r"\dots{}",
            LEFT_TO_RIGHT_MARK => {}
            // No font of pdflatex reaches this far, and the package for Chinese would look for one.
            '\u{10000}'.. => safe.extend([format!("\\code{{{:X}}}", u32::from(character))]),
            // A pair of these would be joined into one other character.
            '-' | ',' if next == character => safe.extend([character, '{', '}']),
            _ => safe.push(character),
        }
    }
    safe
}
