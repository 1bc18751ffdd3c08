//! What each vehicle did when, as a row along a time axis.

use wayfold::{Activity, Agent};

use super::duration;
use crate::numbers::{count, decimal};
use crate::page::{Chart, Heading, Layer, Swatch};
use crate::shapes::{Line, Rectangle, Shape};
use crate::style::{self, Colour};
use crate::{DEFAULT_SIZE, Error, ImageFormat, PictureOptions, backend};

/// Rows for more vehicles could not be read.
const MAX_ROWS: usize = 100;
/// A row has this many columns. In each, the activities are stacked by their shares of its time, so
/// that short waits still show in a long run.
const COLUMNS: usize = 400;

/// From the top of a column.
const ACTIVITIES: [(Activity, &str, Colour); 6] = [
    (Activity::Held, "held", style::INK),
    (Activity::Waiting, "waiting", style::CLOSED_LAST),
    (Activity::Dwelling, "loading or pausing", style::CLOSED_FIRST),
    (Activity::Carrying, "carrying", style::ROUTE),
    (Activity::Driving, "driving", style::FLOWING),
    (Activity::Idle, "idle", style::GHOST),
];

/// What one vehicle has done, for [`draw_timelines`].
#[derive(Clone, Debug)]
pub struct Timeline {
    id: String,
    start: f64,
    /// Each activity in turn, and when it ended.
    spans: Vec<(Activity, f64)>,
}

impl Timeline {
    /// One that starts at `time`.
    pub fn new(agent: &Agent, time: f64) -> Self {
        Self { id: agent.id().to_owned(), start: time, spans: Vec::new() }
    }

    /// Adds what `agent` has done in the step that ended at `time`.
    pub fn extend(&mut self, agent: &Agent, time: f64) {
        let activity = agent.activity().unwrap_or_default();
        self.spans.pop_if(|last| last.0 == activity);
        self.spans.push((activity, time));
    }

    /// By column: the share of its `width` seconds that each of the activities took.
    fn columns(&self, width: f64) -> Vec<[f64; 6]> {
        let (mut columns, mut from) = (vec![[0.0; 6]; COLUMNS], self.start / width);
        for &(activity, until) in &self.spans {
            let (kind, until) =
                (ACTIVITIES.iter().position(|it| it.0 == activity).unwrap_or(5), until / width);
            for (column, shares) in
                columns.iter_mut().enumerate().take(until.ceil() as usize).skip(from as usize)
            {
                shares[kind] += until.min(column as f64 + 1.0) - from.max(column as f64);
            }
            from = until;
        }
        columns
    }
}

/// Draws a row for each of the first 100 vehicles, from time 0, and gives the content of the file.
///
/// # Errors
/// If the size is out of range.
pub fn draw_timelines(
    timelines: &[Timeline],
    options: &PictureOptions,
    format: ImageFormat,
) -> Result<Vec<u8>, Error> {
    options.validate()?;
    let end =
        timelines.iter().filter_map(|it| it.spans.last()).map(|span| span.1).fold(1.0, f64::max);
    let all = Vec::from_iter(timelines.iter().map(|it| it.columns(end / COLUMNS as f64)));
    let totals: [f64; 6] =
        std::array::from_fn(|kind| all.iter().flatten().map(|it| it[kind]).sum());
    let shown = &timelines[..timelines.len().min(MAX_ROWS)];
    let mut summary = format!("{} over {}", count(timelines.len(), "vehicle"), duration(end));
    if shown.len() < timelines.len() {
        summary += &format!(", of which the first {MAX_ROWS} are shown");
    }
    let heading = Heading { title: &options.title, summary, caption: None };
    let names = Vec::from_iter(shown.iter().map(|it| it.id.as_str()));
    let chart = Chart::new(&heading, &names, end, options.size.unwrap_or(DEFAULT_SIZE));

    let mut layer = Layer::default();
    for (kind, (_, name, colour)) in
        ACTIVITIES.into_iter().enumerate().filter(|it| totals[it.0] > 0.0)
    {
        let lines =
            (0..shown.len()).flat_map(|row| patches(&all[row], kind, chart.row(row))).collect();
        layer.shapes.push(Shape::Path { lines, fill: Some(colour), stroke: None });
        let share = decimal(100.0 * totals[kind] / totals.iter().sum::<f64>(), 0);
        layer.explain(Swatch::Fill(colour), format!("{name}, {share}%"));
    }
    backend::encode(&chart.finish(layer), format)
}

/// The outlines of one kind of activity in a row. Columns in which it lies alike make one patch.
fn patches(columns: &[[f64; 6]], kind: usize, row: Rectangle) -> Vec<Line> {
    let level = |shares: &[f64]| (64.0 * shares.iter().sum::<f64>()).round() / 64.0;
    let spans = Vec::from_iter(columns.iter().map(|it| [level(&it[..kind]), level(&it[..=kind])]));
    let (step, height) = ((row.right - row.left) / COLUMNS as f64, row.bottom - row.top);
    let (mut left, mut patches) = (row.left, Vec::new());
    for run in spans.chunk_by(|a, b| a == b) {
        let ([top, bottom], right) =
            (run[0].map(|share| row.top + share * height), left + step * run.len() as f64);
        patches.extend((top < bottom).then(|| Rectangle { left, top, right, bottom }.outline()));
        left = right;
    }
    patches
}
