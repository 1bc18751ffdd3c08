//! What outlasts the process: instances, edits and crowds, in an SQLite file.
//!
//! It holds each world as it is now, and not how it came to be: a row for each obstacle, link, piece or area
//! that differs from the map. So it grows with the worlds, and never with time. A transaction is in the
//! system's hands before its request is answered, which is proof against a kill. [`Store::flush`] puts it
//! on the disk.

mod rows;
mod saved;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode};

pub(crate) use rows::Rows;
pub(crate) use saved::Saved;

use crate::refusal::Refusal;

/// `Wayf`, which tells this file from another program's.
const APPLICATION: i32 = 0x5761_7966;
const VERSION: i32 = 1;
/// A server that was killed a moment ago may still hold the file.
const WAIT_FOR_FILE: Duration = Duration::from_secs(2);

/// The instance of a map's own world is the empty text.
const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS maps (
        map TEXT PRIMARY KEY, digest TEXT NOT NULL, reset_by TEXT
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS instances (
        map TEXT, instance TEXT, PRIMARY KEY (map, instance)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS edits (
        map TEXT, instance TEXT, kind TEXT, id TEXT, request TEXT NOT NULL,
        PRIMARY KEY (map, instance, kind, id)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS crowds (
        map TEXT, instance TEXT, crowd TEXT NOT NULL, PRIMARY KEY (map, instance)
    );";

/// The default keeps nothing.
#[derive(Default)]
pub(crate) struct Store(Option<(PathBuf, Mutex<Connection>)>);

/// Why the file cannot be used. It names the file, so it is not for clients.
#[derive(Debug)]
pub(crate) struct Failure(String);

impl Store {
    /// No other process can use the file until this one ends.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        // SQLite would take some relative names, such as `:memory:`, for no file at all.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let connection = connect(&path).map_err(|cause| {
            let advice = "name another file with --state, or keep nothing with --no-state";
            Failure(format!("{}: {cause}; {advice}", path.display()))
        })?;
        Ok(Self(Some((path, Mutex::new(connection)))))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.as_ref().map(|(path, _)| &**path)
    }

    /// Keeps all that `write` does, or none of it.
    pub(crate) fn keep(
        &self,
        write: impl FnOnce(&Rows<'_>) -> rusqlite::Result<()>,
    ) -> Result<(), Failure> {
        self.with(|connection| {
            let transaction = connection.transaction()?;
            write(&Rows(&transaction))?;
            transaction.commit()
        })
    }

    /// What is kept for `map`.
    pub(crate) fn read(&self, map: &str) -> Result<Saved, Failure> {
        self.with(|connection| Saved::read(connection, map))
    }

    /// The names of the maps for which anything is kept.
    pub(crate) fn maps(&self) -> Result<Vec<String>, Failure> {
        let all =
            "SELECT map FROM instances UNION SELECT map FROM edits UNION SELECT map FROM crowds";
        self.with(|connection| connection.prepare(all)?.query_map([], |row| row.get(0))?.collect())
    }

    /// Makes all that has been kept proof against a power cut too. It is quick if that is nothing new.
    pub(crate) fn flush(&self) -> Result<(), Failure> {
        self.with(|connection| connection.query_row("PRAGMA wal_checkpoint", [], |_| Ok(())))
    }

    /// Leaves one file, with no log beside it. Nothing can be kept afterwards.
    pub(crate) fn close(&self) -> Result<(), Failure> {
        self.with(|connection| {
            let file = std::mem::replace(connection, Connection::open_in_memory()?);
            file.close().map_err(|(_, error)| error)
        })
    }

    fn with<T: Default>(
        &self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        let Some((path, connection)) = &self.0 else { return Ok(T::default()) };
        // A panic has rolled its transaction back.
        let mut connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
        job(&mut connection).map_err(|error| Failure(format!("{}: {error}", path.display())))
    }
}

fn connect(path: &Path) -> Result<Connection, String> {
    let explain = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => "another server keeps its worlds there".to_owned(),
        Some(ErrorCode::CannotOpen) => "it cannot be opened for writing".to_owned(),
        _ => error.to_string(),
    };
    let connection = Connection::open(path).map_err(explain)?;
    connection.busy_timeout(WAIT_FOR_FILE).map_err(explain)?;
    // With this before the log is first used, a commit takes no lock, and there is no shared memory.
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE").map_err(explain)?;
    let marks = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection
        .query_row(marks, [], |row| <(i32, i32, i64)>::try_from(row))
        .map_err(explain)?
    {
        (0, 0, 0) | (APPLICATION, ..=VERSION, _) => {}
        (APPLICATION, ..) => return Err("it was written by a later release of Wayfold".to_owned()),
        _ => return Err("it is another program's database".to_owned()),
    }
    let set_up = format!(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8000000;
         BEGIN; PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; {TABLES} COMMIT;"
    );
    connection.execute_batch(&set_up).map_err(explain)?;
    Ok(connection)
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::internal(failure)
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        Self::other(failure.0)
    }
}
