//! One of our SVG documents as a `tikzpicture`. Its text is set in the sans-serif font of the
//! document that includes it.

use std::collections::BTreeSet;

use itertools::Itertools;
use roxmltree::{Document, Node};
use search_spec::Error;
use svgtypes::{SimplePathSegment, SimplifyingPathParser, Transform};

use crate::drawing::canvas::geometry::{Point, point};
use crate::drawing::canvas::style::INK;
use crate::text::latex;

/// A pixel is 1/96 of an inch, and TeX's big point is 1/72.
pub(crate) const POINTS_PER_PIXEL: f64 = 0.75;
/// A side of this many points leaves room below the greatest length that TeX has.
const LONGEST_SIDE: f64 = 5000.0;
/// pdflatex holds a whole picture in a memory of fixed size.
const MOST_LINES: usize = 12_000;
/// `TikZ` takes quadratic time in the length of a path, so a path of more parts than this is split.
const PARTS_IN_A_PATH: usize = 40;

/// The points for each pixel of a picture of this size.
fn scale(size: Point) -> f64 {
    POINTS_PER_PIXEL.min(LONGEST_SIDE / size.x.max(size.y))
}

/// The picture alone, for `\input`.
pub(crate) fn fragment(svg: &str, size: Point) -> Result<String, Error> {
    Ok(format!("% It needs \\usepackage{{tikz}}.\n{}", picture(svg, size, scale(size))?))
}

/// A whole LaTeX file, whose one page has the size of the picture.
pub(crate) fn document(svg: &str, size: Point) -> Result<String, Error> {
    let page = size * scale(size) + point(0.1, 0.1);
    let preamble = format!(
        "\\documentclass{{article}}\n\
         \\usepackage[papersize={{{:.2}bp,{:.2}bp}},margin=0pt]{{geometry}}\n\
         \\usepackage{{tikz}}\n\\pagestyle{{empty}}\n\
         \\setlength{{\\parindent}}{{0pt}}\n\\setlength{{\\topskip}}{{0pt}}\n",
        page.x, page.y
    );
    Ok(latex::whole_file(&preamble, &picture(svg, size, scale(size))?))
}

/// A `tikzpicture` with `scale` points for each pixel.
pub(crate) fn picture(svg: &str, size: Point, scale: f64) -> Result<String, Error> {
    let parsed = Document::parse(svg)
        .map_err(|why| Error::new(format!("the TikZ picture cannot be made: {why}")))?;
    let mut writer = Writer::default();
    writer.group(parsed.root_element(), Place { scale, shift: Point::default() })?;
    let colours = writer
        .colours
        .iter()
        .map(|hex| format!("\\definecolor{{c{hex}}}{{HTML}}{{{}}}\n", hex.to_ascii_uppercase()));
    let body = writer.lines.join("\n");
    // A character that no font of pdflatex has is written as its code.
    let code = if body.contains("\\code{") { "\\def\\code#1{{\\tiny[U+#1]}}\n" } else { "" };
    Ok(format!(
        "\\begin{{tikzpicture}}[x=1bp, y=-1bp, line join=round, inner sep=0pt, outer sep=0pt,\n  \
         font=\\normalfont\\sffamily\\fontsize{{10}}{{12}}\\selectfont]\n{code}{}\
         \\useasboundingbox (0,0) rectangle {};\n{body}\n\\end{{tikzpicture}}%\n",
        colours.format(""),
        coordinate(size * scale),
    ))
}

/// Our groups are only moved and scaled.
#[derive(Clone, Copy)]
struct Place {
    scale: f64,
    shift: Point,
}

impl Place {
    fn of(self, x: f64, y: f64) -> String {
        coordinate(point(x, y) * self.scale + self.shift)
    }

    fn length(self, pixels: f64) -> String {
        format!("{}bp", short(pixels * self.scale))
    }
}

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    /// In hexadecimal.
    colours: BTreeSet<String>,
}

impl Writer {
    /// Our documents nest only a few groups, whatever they show.
    fn group(&mut self, group: Node, outer: Place) -> Result<(), Error> {
        let own = group.attribute("transform").and_then(|it| it.parse::<Transform>().ok());
        let own = own.unwrap_or_default();
        let shift = outer.shift + point(own.e, own.f) * outer.scale;
        let place = Place { scale: outer.scale * own.a, shift };
        for node in group.children() {
            match node.tag_name().name() {
                "g" => self.group(node, place)?,
                "rect" => self.rect(node, place),
                "path" => self.path(node, place),
                "text" => self.text(node, place),
                _ => {}
            }
            if node.has_tag_name("image") || self.lines.len() > MOST_LINES {
                return Err(Error::new("the picture has more shapes than LaTeX has memory for")
                    .help("draw it to .pdf, and include that file with \\includegraphics"));
            }
        }
        Ok(())
    }

    fn colour(&mut self, written: &str) -> String {
        let hex = written.trim_start_matches('#');
        self.colours.insert(hex.to_owned());
        format!("c{hex}")
    }

    fn paint(&mut self, node: Node, place: Place) -> Vec<String> {
        let mut options = Vec::new();
        if let Some(fill) = node.attribute("fill").filter(|&it| it != "none") {
            options.push(format!("fill={}", self.colour(fill)));
        }
        if let Some(stroke) = node.attribute("stroke") {
            let width = place.length(number(node, "stroke-width").unwrap_or(1.0));
            options.push(format!("draw={}, line width={width}", self.colour(stroke)));
        }
        options.extend(number(node, "stroke-opacity").map(|it| format!("draw opacity={it}")));
        if let Some(dashes) = node.attribute("stroke-dasharray") {
            let lengths = dashes.split(' ').filter_map(|it| it.parse().ok());
            let parts = ["on", "off"].iter().cycle().zip(lengths);
            let mut parts =
                parts.map(|(state, length)| format!("{state} {}", place.length(length)));
            options.push(format!("dash pattern={}", parts.join(" ")));
        }
        options
    }

    fn rect(&mut self, node: Node, place: Place) {
        let [x, y, width, height, radius] =
            ["x", "y", "width", "height", "rx"].map(|name| number(node, name).unwrap_or(0.0));
        let mut options = self.paint(node, place);
        let shape = if radius > 0.0 && radius * 2.0 + 0.2 >= width.max(height) {
            let centre = place.of(x + width / 2.0, y + height / 2.0);
            format!("{centre} circle[radius={}]", place.length(radius))
        } else {
            options.extend(
                (radius > 0.0).then(|| format!("rounded corners={}", place.length(radius))),
            );
            format!("{} rectangle {}", place.of(x, y), place.of(x + width, y + height))
        };
        self.lines.push(format!("\\path[{}] {shape};", options.join(", ")));
    }

    fn path(&mut self, node: Node, place: Place) {
        let (options, mut parts) = (self.paint(node, place).join(", "), Vec::<String>::new());
        for segment in
            SimplifyingPathParser::from(node.attribute("d").unwrap_or_default()).flatten()
        {
            let text = match segment {
                SimplePathSegment::MoveTo { x, y } => {
                    parts.push(String::new());
                    place.of(x, y)
                }
                SimplePathSegment::LineTo { x, y } => format!(" -- {}", place.of(x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                    let (first, second) = (place.of(x1, y1), place.of(x2, y2));
                    format!(" .. controls {first} and {second} .. {}", place.of(x, y))
                }
                SimplePathSegment::Quadratic { x1, y1, x, y } => {
                    format!(" .. controls {} .. {}", place.of(x1, y1), place.of(x, y))
                }
                SimplePathSegment::ClosePath => " -- cycle".to_owned(),
            };
            if let Some(part) = parts.last_mut() {
                part.push_str(&text);
            }
        }
        for parts in parts.chunks(PARTS_IN_A_PATH) {
            let source = format!("\\path[{options}] {};", parts.join("\n  "));
            self.lines.extend(source.lines().map(str::to_owned));
        }
    }

    /// Text is scaled from 10 pt, because some fonts of LaTeX come in only a few sizes.
    fn text(&mut self, node: Node, place: Place) {
        let [x, y, size] = ["x", "y", "font-size"].map(|name| number(node, name).unwrap_or(0.0));
        let anchor = if node.has_attribute("text-anchor") { "base" } else { "base west" };
        let colour = self.colour(node.attribute("fill").unwrap_or(&INK.to_string()));
        let weight = if node.has_attribute("font-weight") { "\\bfseries " } else { "" };
        self.lines.push(format!(
            "\\node[anchor={anchor}, text={colour}, scale={}] at {} {{{weight}{}}};",
            short(size * place.scale / 10.0),
            place.of(x, y),
            latex::escaped(node.text().unwrap_or_default()),
        ));
    }
}

fn number(node: Node, attribute: &str) -> Option<f64> {
    node.attribute(attribute)?.parse().ok()
}

fn coordinate(at: Point) -> String {
    format!("({},{})", short(at.x), short(at.y))
}

/// To two decimal places, and never `-0`.
fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
