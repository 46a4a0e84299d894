//! A scene as an SVG document: bare for the page, or framed by a caption and a legend.

use crate::drawing::canvas::font::{FAMILIES, Font};
use crate::drawing::canvas::geometry::{Point, Rect, point, rounded};
use crate::drawing::canvas::legend;
use crate::drawing::canvas::scene::{Scene, Span, escaped, placed};
use crate::drawing::canvas::style::{INK, PAPER, SOFT_INK};

const MARGIN: f64 = 24.0;
const LEAST_WIDTH: f64 = 660.0;

/// The scene with `title` and `caption` above it and its legend and notes below, and the size of all.
pub(crate) fn framed(
    scene: &Scene,
    title: &str,
    caption: &str,
    notes: &[String],
) -> (String, Point) {
    let content = scene.bounds().grown(4.0);
    // The frame grows with a large picture, so that it can be read when the whole is shrunk to fit.
    let scale = rounded((content.size.x / 1000.0).max(content.size.y / 900.0).max(1.0));
    let width = (content.size.x / scale).max(LEAST_WIDTH);

    let mut frame = Scene::new(Span::ALWAYS);
    let write = |frame: &mut Scene, top: f64, text: &str, font: Font| {
        font.wrap(text, width, 6).iter().filter(|line| !line.is_empty()).fold(top, |top, line| {
            frame.always().text_from(point(0.0, top + font.line_height() / 2.0), line, font);
            top + font.line_height() + 3.0
        })
    };
    let top = write(&mut frame, 0.0, title, Font::new(19.0).bold());
    let top = write(&mut frame, top, caption, Font::new(14.0).coloured(SOFT_INK)) + 16.0;
    let bottom = top + content.size.y / scale + 18.0;
    legend::draw(&mut frame.always(), &scene.keys, point(0.0, bottom), width);
    let mut bottom = frame.bounds().bottom_right().y.max(bottom);
    for note in notes {
        bottom = write(&mut frame, bottom + 8.0, note, Font::new(14.0));
    }

    let size = (point(width, bottom) + point(MARGIN, MARGIN) * 2.0) * scale;
    let size = point(size.x.ceil(), size.y.ceil());
    let corner = point(MARGIN + (width - content.size.x / scale) / 2.0, MARGIN + top) * scale;
    // A whole number of pixels keeps a grid's cells sharp.
    let shift = corner - content.top_left();
    let shift = point(shift.x.round(), shift.y.round());
    let page = Rect::from_corner(Point::default(), size);
    let body = format!(
        "<title>{}</title>\n<rect {} fill=\"{PAPER}\"/>\n\
         <g transform=\"translate({shift})\">\n{}</g>\n\
         <g transform=\"scale({scale}) translate({MARGIN},{MARGIN})\">\n{}</g>\n",
        escaped(title),
        placed(page),
        scene.elements(),
        frame.elements(),
    );
    (document(page, &body), size)
}

/// A document that shows the part of `body` within `view`.
pub(crate) fn document(view: Rect, body: &str) -> String {
    let corner = view.top_left();
    let [x, y, width, height] = [corner.x, corner.y, view.size.x, view.size.y].map(rounded);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\" role=\"img\" font-family=\"{FAMILIES}\" \
         fill=\"{INK}\" stroke-linejoin=\"round\">\n{body}</svg>\n"
    )
}
