//! The binary as one end of a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::support::{Folder, QUERY, assert_has};

/// Runs `work`, turning a hang into a failure.
fn without_hanging<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(60)).expect("the exchange failed or hung")
}

fn assert_ends_quietly(child: Child) {
    let output = without_hanging(|| child.wait_with_output().unwrap());
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn each_answer_comes_without_waiting_for_more_input() {
    let folder = Folder::new();
    let mut child = folder.command("batch sample --threads 3").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    without_hanging(move || {
        let (head, tail) = QUERY.split_at(10);
        // The second query is half sent when the first one's answer is due.
        for text in [format!("{QUERY}\n{head}"), format!("{tail}\r\n"), format!("\n{QUERY}\n")] {
            input.write_all(text.as_bytes()).unwrap();
            assert_has(&answers.next().unwrap().unwrap(), r#""cost":5.0"#);
        }
    });
    assert_ends_quietly(child);
}

#[test]
fn endless_input_ends_quietly_when_the_output_is_closed() {
    let folder = Folder::new();
    let mut child = folder.command("batch sample").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    thread::spawn(move || while writeln!(input, "{QUERY}").is_ok() {});
    let answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(without_hanging(|| answers.take(1000).count()), 1000);
    assert_ends_quietly(child);
}

#[test]
fn input_is_held_back_while_nobody_reads_the_answers() {
    let folder = Folder::new();
    let mut child = folder.command("batch sample --threads 2").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let (sender, sent) = mpsc::channel();
    thread::spawn(move || {
        let thousand = format!("{QUERY}\n").repeat(1000);
        while input.write_all(thousand.as_bytes()).is_ok() && sender.send(()).is_ok() {}
    });
    let thousands = std::iter::from_fn(|| sent.recv_timeout(Duration::from_millis(500)).ok());
    let taken = thousands.take(100).count();
    drop(child.stdout.take());
    assert_ends_quietly(child);
    assert!(taken < 100, "it read on with nowhere to write");
}

#[test]
fn a_closed_output_is_no_error_for_other_commands() {
    let folder = Folder::new();
    for arguments in ["path", "inspect sample --json", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_ends_quietly(folder.command(arguments).stdout(writer).spawn().unwrap());
    }
}
