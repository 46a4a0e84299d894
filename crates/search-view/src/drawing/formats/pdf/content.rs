//! The operations that draw one page.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Name, Ref, Str};
use resvg::tiny_skia::{PathSegment, Pixmap, Point, Transform};
use resvg::usvg::{Group, Image, ImageKind, Node, Paint, Path, Text, Tree};
use search_spec::Error;

use super::fonts::Fonts;
use super::objects::{Writer, compressed, failed, name};

/// The objects that a page uses, under the name of their kind.
pub(super) type Resources = BTreeMap<&'static str, BTreeSet<Ref>>;

pub(super) struct PageContent<'a> {
    tree: &'a Tree,
    writer: &'a mut Writer,
    fonts: &'a mut Fonts,
    content: Content,
    resources: Resources,
}

impl<'a> PageContent<'a> {
    /// The operations for a page with `scale` points for each pixel of the tree.
    pub(super) fn of(
        tree: &'a Tree,
        scale: f32,
        writer: &'a mut Writer,
        fonts: &'a mut Fonts,
    ) -> Result<(Vec<u8>, Resources), Error> {
        let mut page =
            Self { tree, writer, fonts, content: Content::new(), resources: Resources::new() };
        // In a PDF, y points up.
        page.content.transform([scale, 0.0, 0.0, -scale, 0.0, tree.size().height() * scale]);
        page.content.set_line_join(LineJoinStyle::RoundJoin);
        page.group(tree.root())?;
        Ok((page.content.finish().into_vec(), page.resources))
    }

    /// Our documents nest only a few groups, whatever they show.
    fn group(&mut self, group: &Group) -> Result<(), Error> {
        self.content.transform(matrix(group.transform()));
        for node in group.children() {
            self.content.save_state();
            match node {
                Node::Group(inner) => self.group(inner)?,
                Node::Path(path) => self.path(path),
                Node::Text(text) => self.text(text)?,
                Node::Image(image) => self.image(image)?,
            }
            self.content.restore_state();
        }
        Ok(())
    }

    /// Lists an object among the resources, and gives its name.
    fn resource(&mut self, kind: &'static str, id: Ref) -> String {
        self.resources.entry(kind).or_default().insert(id);
        name(id)
    }

    fn path(&mut self, path: &Path) {
        if let Some(fill) = path.fill() {
            let [red, green, blue] = channels(fill.paint());
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(stroke) = path.stroke() {
            let [red, green, blue] = channels(stroke.paint());
            self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
            if let Some(dashes) = stroke.dasharray() {
                self.content.set_dash_pattern(dashes.iter().copied(), 0.0);
            }
            if stroke.opacity().get() < 1.0 {
                let id = self.writer.next_id();
                self.writer.pdf.ext_graphics(id).stroking_alpha(stroke.opacity().get());
                let name = self.resource("ExtGState", id);
                self.content.set_parameters(Name(name.as_bytes()));
            }
        }
        let mut last = Point::zero();
        for segment in path.data().segments() {
            last = match segment {
                PathSegment::MoveTo(to) => {
                    self.content.move_to(to.x, to.y);
                    to
                }
                PathSegment::LineTo(to) => {
                    self.content.line_to(to.x, to.y);
                    to
                }
                PathSegment::QuadTo(pull, to) => {
                    let near = |end: f32, pull: f32| (end + 2.0 * pull) / 3.0;
                    let [a, b] = [last, to].map(|end| (near(end.x, pull.x), near(end.y, pull.y)));
                    self.content.cubic_to(a.0, a.1, b.0, b.1, to.x, to.y);
                    to
                }
                PathSegment::CubicTo(a, b, to) => {
                    self.content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
                    to
                }
                PathSegment::Close => {
                    self.content.close_path();
                    last
                }
            };
        }
        match (path.fill(), path.stroke()) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
    }

    /// Each run of glyphs of one font on one line is one operation, so that readers find its words.
    fn text(&mut self, text: &Text) -> Result<(), Error> {
        self.content.begin_text();
        for span in text.layouted() {
            let [red, green, blue] = span.fill.as_ref().map_or([0.0; 3], |it| channels(it.paint()));
            self.content.set_fill_rgb(red, green, blue);
            let runs = span.positioned_glyphs.chunk_by(|a, b| {
                a.font == b.font && (a.transform().ty - b.transform().ty).abs() < 0.01
            });
            for run in runs {
                let (size, start) = (run[0].font_size(), run[0].transform());
                let data = self.tree.font(run[0].font).ok_or_else(|| failed("a font is lost"))?;
                let font = self.fonts.get(run[0].font, data, self.writer);
                let (id, glyphs) = (font.id, font.add(run)?);
                let name = self.resource("Font", id);
                self.content.set_font(Name(name.as_bytes()), size);
                self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.tx, start.ty]);
                let mut operation = self.content.show_positioned();
                let mut items = operation.items();
                // Positions are in thousandths of the font's size.
                let (mut reached, mut codes) = (0.0, Vec::new());
                for (glyph, (code, width)) in run.iter().zip(glyphs) {
                    let back =
                        (reached - (glyph.transform().tx - start.tx) / size * 1000.0).round();
                    if back.abs() >= 1.0 {
                        items.show(Str(&std::mem::take(&mut codes))).adjust(back);
                    }
                    codes.extend(code.to_be_bytes());
                    reached += width - back;
                }
                items.show(Str(&codes));
            }
        }
        self.content.end_text();
        Ok(())
    }

    fn image(&mut self, image: &Image) -> Result<(), Error> {
        let ImageKind::PNG(file) = image.kind() else { return Ok(()) };
        let pixmap = Pixmap::decode_png(file).map_err(failed)?;
        let pixels = pixmap.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]);
        let (id, samples) = (self.writer.next_id(), compressed(&pixels.collect::<Vec<_>>()));
        let name = self.resource("XObject", id);
        let mut object = self.writer.pdf.image_xobject(id, &samples);
        object.width(i32::try_from(pixmap.width()).map_err(failed)?);
        object.height(i32::try_from(pixmap.height()).map_err(failed)?);
        object.bits_per_component(8).filter(Filter::FlateDecode);
        object.color_space().device_rgb();
        let (width, height) = (image.size().width(), image.size().height());
        self.content.transform([width, 0.0, 0.0, -height, 0.0, height]);
        self.content.x_object(Name(name.as_bytes()));
        Ok(())
    }
}

fn matrix(it: Transform) -> [f32; 6] {
    [it.sx, it.ky, it.kx, it.sy, it.tx, it.ty]
}

fn channels(paint: &Paint) -> [f32; 3] {
    let Paint::Color(colour) = paint else { return [0.0; 3] };
    [colour.red, colour.green, colour.blue].map(|it| (f32::from(it) / 0.255).round() / 1000.0)
}
