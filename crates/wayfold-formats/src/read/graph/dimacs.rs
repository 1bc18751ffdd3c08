//! The shortest-path files of the ninth DIMACS challenge: arcs in `.gr`, and positions in `.co`.

use std::path::{Path, PathBuf};

use wayfold::limits::{MAX_EDGES, MAX_NODES};
use wayfold::{Network, Point, SourceEdge, SourceNode, Up};
use wayfold_bake::NamedOption;

use super::builder::{checked_cost, network, on_ground};
use crate::error::{Fault, counted, quoted};
use crate::files;
use crate::files::Folder;
use crate::notes::Notes;
use crate::read::{Input, check_count};
use crate::table::Numbers;
use crate::text::decode_text;
use crate::text::{self, Coordinates, Line, whole_number};

/// How many nodes a header may add to those that arcs could use. Memory then stays in proportion to
/// the file, whatever the header claims.
const MOST_SPARE_NODES: u64 = 65_536;

/// The line `p sp nodes arcs`.
#[derive(Clone, Copy)]
struct Header {
    line: usize,
    nodes: u64,
    arcs: u64,
}

#[derive(Default)]
struct Arcs {
    header: Option<Header>,
    /// The numbers of each arc's two nodes.
    ends: Vec<[u64; 2]>,
    costs: Vec<f64>,
}

pub(crate) fn is_telling(line: &str) -> bool {
    let (kind, rest) = text::first_word(line);
    let is_whole = |word: &str| word.parse::<u64>().is_ok();
    match kind {
        "p" | "P" => ["sp", "aux"].iter().any(|problem| is_word(text::first_word(rest).0, problem)),
        "a" | "A" => words(rest).is_some_and(|[from, to, cost]| {
            is_whole(from) && is_whole(to) && text::is_number(cost)
        }),
        _ => false,
    }
}

pub(super) fn read(
    input: &Input,
    coordinates: Option<&Path>,
    up: Up,
    notes: &mut Notes,
) -> Result<Network, Fault> {
    let arcs = Arcs::read(input.text()?)?;
    let numbers = arcs.node_numbers(notes)?;
    let mut nodes =
        Vec::from_iter(numbers.iter().map(|number| SourceNode::new(number.to_string(), None)));
    if let Some(path) = coordinates_path(input, coordinates, notes)? {
        let bytes = match input.folder {
            Some(given @ Folder::Given(_)) => given.read(&path.to_string_lossy(), "graph"),
            _ => files::read_whole(&path),
        };
        let positions = bytes
            .and_then(|bytes| positions(&decode_text(&bytes, input.encoding)?, &numbers, up))
            .map_err(|fault| {
                Fault::new(format!("coordinates: {}", fault.in_file(path.display())))
            })?;
        nodes.iter_mut().zip(positions).for_each(|(node, position)| node.position = Some(position));
    }
    let edges = arcs.ends.iter().zip(arcs.costs).map(|(ends, cost)| {
        let [from, to] = ends.map(|end| numbers.partition_point(|&number| number < end) as u32);
        SourceEdge::new(from, to, Some(cost))
    });
    network(nodes, edges.collect(), up, notes)
}

impl Arcs {
    fn read(text: &str) -> Result<Self, Fault> {
        let (mut arcs, mut numbers) = (Self::default(), Numbers::default());
        for (line, statement) in statements(text, "a") {
            match text::first_word(statement) {
                ("a" | "A", rest) => arcs.add(rest, line, &mut numbers),
                ("p" | "P", rest) => arcs.set_header(rest, line),
                _ => Err(Fault::new(format!(
                    "expected an arc (a) or a comment (c), but found {}",
                    quoted(statement)
                ))),
            }
            .map_err(|fault| fault.on_line(line))?;
        }
        let found = arcs.ends.len() as u64;
        let Some(header) = arcs.header.filter(|header| header.arcs != found) else {
            return Ok(arcs);
        };
        let cut = if found < header.arcs { "the file is cut short: " } else { "" };
        let promised = counted(header.arcs as usize, "arc");
        Err(Fault::at(
            header.line,
            format!("{cut}the header states {promised}, but {found} follow"),
        ))
    }

    fn set_header(&mut self, rest: &str, line: usize) -> Result<(), Fault> {
        if is_word(text::first_word(rest).0, "aux") {
            let cause = "this holds a graph's coordinates or queries; name its .gr file instead";
            return Err(Fault::new(cause));
        }
        if self.header.is_some() || !self.ends.is_empty() {
            return Err(Fault::new("a file has one header, which comes before its arcs"));
        }
        let [_, nodes, arcs] = words(rest)
            .filter(|[problem, _, _]| is_word(problem, "sp"))
            .ok_or_else(|| Fault::new("the header must read `p sp NODES ARCS`"))?;
        let nodes = whole_number(nodes, "the number of nodes", line)?;
        let arcs = whole_number(arcs, "the number of arcs", line)?;
        check_count(nodes, "nodes", MAX_NODES)?;
        check_count(arcs, "arcs", MAX_EDGES)?;
        self.header = Some(Header { line, nodes, arcs });
        Ok(())
    }

    fn add(&mut self, rest: &str, line: usize, numbers: &mut Numbers) -> Result<(), Fault> {
        let [from, to, cost] = words(rest).ok_or_else(|| {
            Fault::new(format!("an arc has two nodes and a cost, but this has {}", quoted(rest)))
        })?;
        let [from, to] = [from, to].map(|end| whole_number::<u64>(end, "a node's number", line));
        let ends = [from?, to?];
        let highest = ends[0].max(ends[1]);
        if let Some(Header { nodes, .. }) = self.header.filter(|header| highest > header.nodes) {
            let nodes = counted(nodes as usize, "node");
            let cause = format!("the arc uses node {highest}, but the header states {nodes}");
            return Err(Fault::new(cause));
        }
        self.ends.push(ends);
        self.costs.push(checked_cost(numbers.read(cost, "the cost", line)?, cost)?);
        check_count(self.ends.len() as u64, "arcs", MAX_EDGES)
    }

    /// The numbers of the graph's nodes, in rising order.
    fn node_numbers(&self, notes: &mut Notes) -> Result<Vec<u64>, Fault> {
        let used = self.ends.as_flattened();
        if let Some(Header { line, nodes, .. }) = self.header {
            // The challenge counts from 1, but some programs write its format counting from 0.
            let first = u64::from(!used.contains(&0));
            if first == 0 && used.contains(&nodes) {
                let cause = format!("the header states {nodes} nodes, but arcs use 0 to {nodes}");
                return Err(Fault::at(line, cause));
            }
            if nodes <= used.len() as u64 + MOST_SPARE_NODES {
                return Ok((first..first + nodes).collect());
            }
            notes.push(format!("of the header's {nodes} nodes, only those with an arc were kept"));
        }
        let mut numbers = used.to_vec();
        numbers.sort_unstable();
        numbers.dedup();
        check_count(numbers.len() as u64, "nodes", MAX_NODES).map(|()| numbers)
    }
}

/// The `.co` file that was named, or else the one beside the graph.
fn coordinates_path(
    input: &Input,
    named: Option<&Path>,
    notes: &mut Notes,
) -> Result<Option<PathBuf>, Fault> {
    if input.folder.is_none() {
        let cause = "the graph was not read from a file";
        return named.map_or(Ok(None), |_| {
            Err(Fault::inapplicable(NamedOption::new("coordinates"), cause))
        });
    }
    Ok(named.map(Path::to_owned).or_else(|| {
        let beside = ["co", "CO"].map(|extension| input.name.with_extension(extension));
        let exists = |path: &Path| match input.folder {
            Some(Folder::Given(files)) => files.iter().any(|file| Path::new(file.0) == path),
            _ => path.is_file(),
        };
        let found = beside.into_iter().find(|path| path != input.name && exists(path))?;
        notes.push(format!("positions were read from {}", found.display()));
        Some(found)
    }))
}

/// The position of each of `numbers`, from the text of a `.co` file.
fn positions(text: &str, numbers: &[u64], up: Up) -> Result<Vec<Point>, Fault> {
    let mut positions = vec![None; numbers.len()];
    let mut coordinates = Coordinates::default();
    for (line, statement) in statements(text, "v") {
        if is_word(text::first_word(statement).0, "p") {
            continue;
        }
        let [_, node, x, y] =
            words(statement).filter(|[kind, _, _, _]| is_word(kind, "v")).ok_or_else(|| {
                Fault::at(line, format!("expected `v NODE X Y`, but found {}", quoted(statement)))
            })?;
        let node: u64 = whole_number(node, "a node's number", line)?;
        let position = on_ground([coordinates.read(x, line)?, coordinates.read(y, line)?], up);
        if let Ok(index) = numbers.binary_search(&node)
            && positions[index].replace(position).is_some()
        {
            return Err(Fault::at(line, format!("node {node} is listed twice")));
        }
    }
    let missing = |node| {
        Fault::new(format!("node {node} has no position; this is cut short, or for another graph"))
    };
    positions.iter().zip(numbers).map(|(at, node)| at.ok_or_else(|| missing(node))).collect()
}

/// The lines that are not comments, from the header or the first line of this `kind` on.
fn statements<'a>(text: &'a str, kind: &str) -> impl Iterator<Item = Line<'a>> {
    let is_title = move |line: &str| {
        let (first, rest) = text::first_word(line);
        let is_data = is_word(first, kind) && text::is_number(text::first_word(rest).0);
        !is_data && !is_telling(line)
    };
    text::lines(text)
        .skip_while(move |(_, line)| is_title(line))
        .filter(|(_, line)| !line.starts_with(['c', 'C']) && !text::is_comment(line))
}

/// The words of `text`, if it has exactly `N`.
fn words<const N: usize>(text: &str) -> Option<[&str; N]> {
    let mut rest = text.split_whitespace();
    let words = [(); N].map(|()| rest.next().unwrap_or(""));
    (!words.contains(&"") && rest.next().is_none()).then_some(words)
}

fn is_word(word: &str, expected: &str) -> bool {
    word.eq_ignore_ascii_case(expected)
}
