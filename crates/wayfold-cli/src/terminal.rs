//! Where output goes: results to standard output; messages and progress to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::Result;

/// Work that is over sooner than this shows no progress, so that nothing flickers.
const QUIET_TIME: Duration = Duration::from_millis(300);
const REDRAW_TIME: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;
const SPINNER: &str = "{spinner} {msg} ({elapsed})";
const BAR: &str = "{spinner} {msg} {bar:30} {percent}% ({elapsed})";

/// Writes results at once. It breaks if nobody reads them any more, as after `| head`.
pub fn stream(text: &str) -> Result<ControlFlow<()>> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(error) => Err(format!("cannot write to standard output: {error}").into()),
    }
}

/// Writes a command's one result, and a line end.
pub fn print(result: impl Display) -> Result<()> {
    stream(&format!("{result}\n")).map(drop)
}

/// Writes one line to standard error.
pub fn say(message: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// `text` with escapes in place of the characters that could command a terminal or reorder a line.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Runs `work` beside a spinner.
pub fn with_spinner<T>(label: &str, work: impl FnOnce() -> T) -> T {
    with_bar([label; 2], |_| work())
}

/// Runs `work`, giving it a function to call with the share done, from 0 to 1. Until it first does,
/// a spinner shows with the first label; from then on, a bar with the second.
pub fn with_bar<T>(labels: [&str; 2], work: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| {});
    }
    let style =
        |template| ProgressStyle::with_template(template).expect("the templates are constants");
    let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::hidden());
    let bar = &bar.with_style(style(SPINNER)).with_message(printable(labels[0]));
    let first_share = Once::new();
    thread::scope(|scope| {
        // Dropping the sender, on any way out of this closure, ends the drawing.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_working =
                |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_working(QUIET_TIME) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while still_working(REDRAW_TIME) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        work(&|share| {
            first_share.call_once(|| {
                bar.set_style(style(BAR));
                bar.set_message(printable(labels[1]));
            });
            bar.set_position((share * BAR_STEPS as f64) as u64);
        })
    })
}
