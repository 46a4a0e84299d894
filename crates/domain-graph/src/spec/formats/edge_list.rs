//! An edge list: one edge on each line, as CSV or with spaces between the cells.

use itertools::Itertools;
use search_core::Decimal;
use search_spec::{Context, Error, Row, Sheet, Source};

use super::columns::Columns;
use super::costs::{Costs, with_costs};
use super::directions::Way;
use super::layout::Layout;
use super::lines::{at_line, report_progress};
use super::notation;
use super::titles::Title;
use crate::GraphBuilder;
use crate::spec::edges::{Edges, whole_number};
use crate::spec::keys::Keys;

/// The names in this many rows are prefetched together, so that the processor waits for all at once.
const BATCH: usize = 16;

struct Reader<'a> {
    file: &'a Source,
    keys: &'a Keys,
    layout: Layout,
    columns: Columns,
}

/// What the rows have given so far.
struct Found {
    graph: GraphBuilder,
    has_one_way_edge: bool,
    /// The number of empty costs, and the line of the first.
    empty_costs: Option<(usize, usize)>,
    /// About the first note that may close its edge.
    closing_warning: Option<String>,
}

pub(super) fn read(file: &Source, keys: &Keys, context: &mut Context) -> Result<Edges, Error> {
    let rows = notation::as_rows(file);
    let file = rows.as_ref().unwrap_or(file);
    let layout = Layout::of(file, keys, context)?;
    match (&layout.header, layout.edges.first()) {
        (None, None) => return Ok(Edges { numbered: layout.nodes, ..Edges::new(true) }),
        (None, Some(first)) if first.cell(0).ends_with(':') || first.cell(0).contains(": ") => {
            let error = Error::new("this line lists the children of a node, and is not one edge")
                .help("write one edge on each line, or write a spec with `successors`");
            return Err(at_line(file, first.number, error));
        }
        _ => {}
    }
    let columns = Columns::of(file, &layout, keys, context)?;
    let reader = Reader { file, keys, layout, columns };
    let read = |costs: &mut Costs, context: &mut Context| reader.rows(costs, context);
    let Found { mut graph, has_one_way_edge, empty_costs, closing_warning } =
        with_costs(file, reader.layout.separator, keys, context, read)?;

    if let Some((count, first)) = empty_costs {
        context.warn(format!(
            "edges with an empty cost are given the cost 1: {count} in `{}`, the first on line {first}",
            file.name(),
        ));
    }
    if let Some(warning) = closing_warning {
        context.warn(warning);
    }
    let directed = has_one_way_edge || keys.directed == Some(true);
    reader.explain_directions(&mut graph, has_one_way_edge, context);
    if !keys.exact_names.unwrap_or_default() {
        reader.refuse_lists(&graph, context)?;
        merge_whole_numbers(&mut graph, context);
    }
    Ok(Edges { graph, directed, numbered: reader.layout.nodes })
}

impl Reader<'_> {
    fn rows(&self, costs: &mut Costs, context: &mut Context) -> Result<Found, Error> {
        let graph = GraphBuilder::directed();
        let mut found =
            Found { graph, has_one_way_edge: false, empty_costs: None, closing_warning: None };
        costs.prefers_point = self.layout.has_titles(&["from", "to", "cost"]);
        let sheet = Sheet::without_header(self.file, self.layout.separator);
        let mut rows = sheet.rows().skip(self.layout.rows_above()).enumerate();
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.extend(rows.by_ref().take(BATCH));
            if batch.is_empty() {
                return Ok(found);
            }
            for row in batch.iter().filter_map(|(_, row)| row.as_ref().ok()) {
                for end in self.columns.ends {
                    found.graph.names().prefetch(row.cell(end));
                }
            }
            for (count, row) in batch.drain(..) {
                report_progress(count, found.graph.bytes(), self.file, context)?;
                let row = row?;
                if let Some(width) = self.layout.width(&row) {
                    self.check_width(&row, width)?;
                    self.columns.check_unused(&row, self.keys)?;
                    if found.closing_warning.is_none() {
                        found.closing_warning = self.columns.closing_warning(&row);
                    }
                    self.add_edge(&row, width, &mut found, costs, context)?;
                }
            }
        }
    }

    fn check_width(&self, row: &Row<'_>, width: usize) -> Result<(), Error> {
        let (count, has_header) = (self.columns.count, self.layout.header.is_some());
        let is_complete = || self.layout.separator != ' ' && row.cells().len() >= count;
        if self.columns.has_attributes
            || width == count
            || (width < count && (has_header || is_complete()))
        {
            return Ok(());
        }
        let message = if has_header {
            format!("this row has more cells than the header's {count}")
        } else {
            format!("the first edge has {count} cells, but this one has {width}")
        };
        let help = match self.layout.separator {
            _ if width < count => "write the same cells on each line".to_owned(),
            ' ' => {
                "write one edge on each line, and put a name with spaces in \"quotes\"".to_owned()
            }
            separator => format!(
                "a `{separator}` starts a new cell, in a name or a number too: put such a cell in \
                 \"quotes\""
            ),
        };
        Err(row.place(count, Error::new(message).help(help)))
    }

    fn add_edge(
        &self,
        row: &Row<'_>,
        width: usize,
        found: &mut Found,
        costs: &mut Costs,
        context: &mut Context,
    ) -> Result<(), Error> {
        let columns = &self.columns;
        let cell = |column: usize| if column < width { row.cell(column) } else { "" };
        let mut end = |column: usize| match cell(column) {
            "" => Err(row.place(column, missing_end())),
            // The colon in `A -> B: 4` is not part of the name.
            name if self.layout.separator == ' ' => {
                Ok(found.graph.node(name.trim_end_matches(':')))
            }
            name => Ok(found.graph.node(name)),
        };
        let (from, to) = (end(columns.ends[0])?, end(columns.ends[1])?);

        // Beside a reverse cost, a negative cost says that there is no edge in that direction.
        let mut cost_in = |column: usize, text: &str| {
            let with_unit = columns.unit.map(|unit| format!("{text} {}", cell(unit)));
            let text = with_unit.as_deref().map_or(text, str::trim_end);
            let cost = costs.read(text, row.line()).and_then(|amount| {
                let is_cost = (Decimal::ZERO..Decimal::INFINITY).contains(&amount.value());
                (is_cost || columns.reverse_cost.is_none())
                    .then(|| context.cost(amount))
                    .transpose()
            });
            cost.map_err(|error| row.place(column, error))
        };
        let cost = match columns.cost.map(|column| (column, cell(column))) {
            None if columns.has_attributes => cost_in(2, &weight_attribute(row)?)?,
            None => Some(Decimal::ONE),
            Some((_, "")) => {
                found.empty_costs.get_or_insert((0, row.line())).0 += 1;
                Some(Decimal::ONE)
            }
            Some((column, text)) => cost_in(column, text)?,
        };
        let reverse = columns.reverse_cost.filter(|&column| !cell(column).is_empty());
        let reverse_cost = reverse.map_or(Ok(cost), |column| cost_in(column, cell(column)))?;

        let way = match columns.directions.as_ref().filter(|it| !cell(it.column).is_empty()) {
            Some(directions) => directions
                .read(cell(directions.column))
                .ok_or_else(|| self.unknown_direction(row, directions.column))?,
            None if reverse.is_some() || !self.keys.directed()? => Way::Both,
            None => Way::Forward,
        };
        let forward = cost.filter(|_| way != Way::Backward);
        let backward = reverse_cost.filter(|_| way != Way::Forward);
        let name = columns.name.map_or("", cell);
        if let Some(cost) = forward {
            found.graph.add_link([from, to], cost, name, forward == backward);
        }
        if let Some(cost) = backward.filter(|_| forward != backward) {
            found.graph.add_link([to, from], cost, name, false);
        }
        found.has_one_way_edge |= forward != backward;
        Ok(())
    }

    /// Refuses a target such as `B,C` that lists other nodes. If an edge leaves a node with such a
    /// name, they are all real names. Under the title `to`, a name such as `North Gate` gets a warning.
    fn refuse_lists(&self, graph: &GraphBuilder, context: &mut Context) -> Result<(), Error> {
        let [from, to] = self.columns.ends;
        let first = self.layout.header.as_ref().or(self.layout.edges.first());
        let title = Title::new(first.map_or("", |line| line.cell(to)));
        let is_plural = title.has("neighbors neighbours targets children successors adjacent");
        let is_list = |name: &str| {
            let parts = name.split([',', ';', '|', ' ', '[', ']']).filter(|it| !it.is_empty());
            let is_node = |part: &str| graph.names().find(part).is_some();
            let is_short = |part: &str| part.len() == 1 && name.contains([',', ';', '|']);
            parts.clone().nth(1).is_some()
                && parts.clone().any(is_node)
                && (is_plural || parts.clone().all(|part| is_node(part) || is_short(part)))
        };
        let edges = &self.layout.edges;
        let list = edges.iter().find(|line| is_list(line.cell(to)));
        let Some(line) =
            list.filter(|line| !self.keys.goals().iter().any(|it| it.0 == line.cell(to)))
        else {
            return Ok(());
        };
        let sheet = Sheet::without_header(self.file, self.layout.separator);
        if sheet.rows().skip(self.layout.rows_above()).flatten().any(|row| is_list(row.cell(from)))
        {
            return Ok(());
        }
        // If no other edge leads to the parts of `B,C`, it is plainly a list.
        let name = line.cell(to);
        let is_target = |part: &str| edges.iter().any(|line| line.cell(to) == part.trim());
        let mut parts = name.split([',', ';', '|']);
        if self.layout.has_titles(&["from", "to"])
            && (parts.clone().nth(1).is_none() || parts.any(is_target))
        {
            context.warn(format!(
                "`{name}` on line {} is read as one node; if it lists several, write one edge on \
                 each line, and otherwise set `exact_names = true`",
                line.number
            ));
            return Ok(());
        }
        let error = Error::new(format!("`{name}` lists several nodes"))
            .help("write one edge on each line; if this is one name, set `exact_names = true`");
        Err(at_line(self.file, line.number, error))
    }

    fn unknown_direction(&self, row: &Row<'_>, column: usize) -> Error {
        let (cell, columns) = (row.cell(column), &self.columns);
        let error =
            Error::new(format!("`{cell}` in {} is not a direction", columns.describe(column)));
        let ignore = columns.key("ignore", column);
        row.place(column, error.help(format!("write `one-way` or `two-way`, or set {ignore}")))
    }

    /// Warns if a column has given some edge another direction than `directed` would.
    fn explain_directions(
        &self,
        graph: &mut GraphBuilder,
        has_one_way: bool,
        context: &mut Context,
    ) {
        let (columns, given) = (&self.columns, &self.keys.columns);
        let direction = columns.directions.as_ref().map(|it| it.column);
        let has_changed = match self.keys.directed {
            _ if direction.is_none() && columns.reverse_cost.is_none() => return,
            Some(false) => has_one_way,
            Some(true) => graph.split_edges_listed_both_ways() || columns.reverse_cost.is_some(),
            None => {
                graph.split_edges_listed_both_ways();
                true
            }
        };
        for (column, given, what) in [
            (direction, &given.direction, "which way each edge goes"),
            (columns.reverse_cost, &given.reverse_cost, "the cost of the way back"),
        ] {
            if let Some(column) = column.filter(|_| has_changed && given.is_none()) {
                let (name, key) = (columns.describe(column), columns.key("ignore", column));
                context.warn(format!("{name} gives {what}; to use only `directed`, set {key}"));
            }
        }
    }
}

fn missing_end() -> Error {
    Error::new("one end of this edge is missing")
        .help("give both ends, or remove the row; a node with no edge goes in `nodes`")
}

/// The weight in `A B {'weight': 4}`, or 1 if there are no numbers.
fn weight_attribute(row: &Row<'_>) -> Result<String, Error> {
    let attributes = row.cells().skip(2).join("").replace(['\'', '"'], "");
    let mut pairs =
        attributes.trim_matches(['{', '}']).split(',').filter_map(|it| it.split_once(':'));
    match pairs.find(|(key, _)| ["weight", "cost"].contains(key)) {
        Some((_, value)) => Ok(value.to_owned()),
        None if attributes.contains(|c: char| c.is_ascii_digit()) => {
            let error = Error::new("this edge has numbers, but no `weight`");
            Err(row.place(2, error.help("call its cost `weight`")))
        }
        None => Ok("1".to_owned()),
    }
}

/// Some programs write a column of node numbers as decimals. Beside `1.1`, though, `1.0` is a name.
fn merge_whole_numbers(graph: &mut GraphBuilder, context: &mut Context) {
    let names = graph.names();
    let twins = names.named().find_map(|name| {
        let whole = whole_number(name)?;
        names.find(whole).map(|_| format!("`{name}` and `{whole}`"))
    });
    let is_fraction = |name: &str| {
        name.contains('.') && whole_number(name).is_none() && name.parse::<f64>().is_ok()
    };
    if let Some(twins) = twins.filter(|_| !names.named().any(is_fraction)) {
        graph.rename(|name| whole_number(name).unwrap_or(name));
        context.warn(format!(
            "{twins} are read as one node, and so are other such pairs; to keep them apart, set \
             `exact_names = true`"
        ));
    }
}
