//! An SVG document as a PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use search_spec::Error;

use super::shaping::Shaper;
use crate::drawing::canvas::geometry::Point;

/// Pictures are drawn at twice their size, unless that takes more pixels than this.
const SHARP_PIXELS: f64 = 12e6;
/// Past this many pixels a picture is shrunk.
const MOST_PIXELS: f64 = 120e6;
/// A pixel takes four bytes, and encoding makes a copy and then the file.
const BYTES_PER_PIXEL: f64 = 10.0;

/// The scale at which a picture is drawn in `room` bytes, and a warning if they make it shrink.
pub(crate) fn scale(size: Point, room: usize) -> (f64, Option<String>) {
    let pixels = size.x * size.y;
    let wanted =
        if pixels * 4.0 <= SHARP_PIXELS { 2.0 } else { (MOST_PIXELS / pixels).sqrt().min(1.0) };
    #[expect(clippy::cast_precision_loss, reason = "the size is an estimate")]
    let fitting = (room as f64 / BYTES_PER_PIXEL / pixels).sqrt();
    let warning = "the PNG is scaled down to fit in max_memory; raise it, or draw to .svg";
    (wanted.min(fitting), (fitting < wanted.min(1.0)).then(|| warning.to_owned()))
}

/// The file's bytes, and a warning if some characters are drawn as boxes.
pub(crate) fn render(
    svg: &str,
    size: Point,
    scale: f64,
) -> Result<(Vec<u8>, Option<String>), Error> {
    let failed = |why: &dyn std::fmt::Display| {
        Error::new(format!("the PNG cannot be made: {why}")).help("draw it to .svg instead")
    };
    let mut shaper = Shaper::new(svg.chars(), false);
    let tree = shaper.read(svg).map_err(|why| failed(&why))?;

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast saturates"
    )]
    let pixmap = Pixmap::new((size.x * scale) as u32, (size.y * scale) as u32);
    let mut pixmap = pixmap.ok_or_else(|| failed(&"it is too large"))?;
    #[expect(clippy::cast_possible_truncation, reason = "the scale is at most 2")]
    let transform = Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Ok((pixmap.encode_png().map_err(|why| failed(&why))?, shaper.warning("PNG")))
}
