//! What a front end is asked to do: read from JSON, and carried out.

use serde::{Deserialize, Deserializer};
use wayfold::{
    Algorithm, Crowd, Digest, Edit, ErrorCode, Filter, Goal, Query, Samples, Searcher, World,
};

use crate::crowd::{self, Command};
use crate::json::{Fault, Object, Quoted, Value};
use crate::question::{AUDITS, Probe, Question};
use crate::{Answer, Error, edit};

/// One thing to do with a world: a question, a group of edits, or a command to a crowd in it.
///
/// A [`Session`](crate::Session) performs any of them. One that [`is_question`](Self::is_question)
/// can also get its [`answer`](Self::answer) from a snapshot of the world, on any thread.
///
/// ```
/// # use wayfold::{Cells, Map, Searcher, World};
/// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let request = wayfold_api::Request::from_json(br#"{"ask": "ground_height", "point": [1, 1, 1]}"#)?;
/// let answer = request.answer(&world, &mut Searcher::new())?;
/// assert_eq!(answer.to_json(), r#"{"status":"ok","height":0.0}"#);
/// # Ok::<(), wayfold_api::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    action: Action,
    /// The world that the sender has in mind.
    digest: Option<Digest>,
    max_agents: Option<usize>,
    /// Whether the sender set a budget or asked for steps, so that the answer shows the search's work.
    shows_work: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "most requests are questions, which a box would slow"
)]
enum Action {
    Ask(Question),
    Edit(Vec<Edit>),
    Crowd(Command),
}

#[derive(Deserialize)]
struct DigestJson {
    digest: Option<String>,
}

impl Request {
    /// The most bytes of JSON in one request: room for the most stops at full precision.
    pub const MAX_BYTES: usize = 1_000_000;
    /// What the key `"ask"` can name. Without it, a question is `path`.
    pub const QUESTIONS: &[&str] = Question::NAMES;

    /// Reads one request from UTF-8 JSON, which may start with a byte order mark.
    ///
    /// # Errors
    /// If the text is too long or is not JSON, or a key is unknown, repeated, missing or of the
    /// wrong type. Values are checked against the map when the request is carried out.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        Self::from_value(&parse(json)?)
    }

    /// As [`from_json`](Self::from_json), for a front end that already knows which of the
    /// [`QUESTIONS`](Self::QUESTIONS) is meant, so that `"ask"` can be left out. It is never an edit.
    ///
    /// # Errors
    /// As `from_json`, and if `name` is no question or the key `"ask"` names another.
    pub fn question_from_json(name: &str, json: &[u8]) -> Result<Self, Error> {
        Self::question_from_value(name, &parse(json)?)
    }

    /// As [`from_json`](Self::from_json), from any `serde` format that describes itself, and with no
    /// limit on size.
    ///
    /// # Errors
    /// As `from_json`.
    pub fn from_serde<'de>(source: impl Deserializer<'de>) -> Result<Self, Error> {
        Self::from_value(&Value::deserialize(source).map_err(unreadable)?)
    }

    /// As [`question_from_json`](Self::question_from_json), from such a format.
    ///
    /// # Errors
    /// As `question_from_json`.
    pub fn question_from_serde<'de>(
        name: &str,
        source: impl Deserializer<'de>,
    ) -> Result<Self, Error> {
        Self::question_from_value(name, &Value::deserialize(source).map_err(unreadable)?)
    }

    /// Whether `json` could be an edit, or be for a crowd. This is far quicker than reading it, and
    /// never wrongly says no, so the reader of a stream can leave all other lines to worker threads.
    pub fn may_edit(json: &[u8]) -> bool {
        let is_key =
            |text: &[u8]| edit::KEYS.iter().chain(crowd::KEYS).any(|key| key.as_bytes() == text);
        json.contains(&b'\\') || json.split(|byte| *byte == b'"').any(is_key)
    }

    /// This request, with no budget above `steps`, for a front end that answers other people.
    #[must_use]
    pub fn with_max_budget(mut self, steps: u64) -> Self {
        let limit = |budget: &mut Option<u64>| *budget = Some(budget.unwrap_or(steps).min(steps));
        match &mut self.action {
            Action::Ask(Question::Path(query) | Question::Trace(query)) => limit(&mut query.budget),
            Action::Ask(Question::Probe(_, filter)) => limit(&mut filter.budget),
            #[cfg(feature = "fleet")]
            Action::Ask(Question::Fleet(query)) => limit(&mut query.filter.budget),
            Action::Crowd(Command::New(crowd)) => crowd.work_budget = crowd.work_budget.min(steps),
            _ => {}
        }
        self
    }

    /// This request, refusing to put an agent into a crowd that has `count` already. That bounds the
    /// work of a step, which no budget does.
    #[must_use]
    pub fn with_max_agents(self, count: usize) -> Self {
        Self { max_agents: Some(count), ..self }
    }

    /// Whether it leaves both the world and the crowd as they are.
    pub fn is_question(&self) -> bool {
        matches!(self.action, Action::Ask(_))
    }

    /// Whether it changes the world.
    pub fn is_edit(&self) -> bool {
        self.edits().is_some()
    }

    /// Whether it puts or removes a piece.
    pub fn has_pieces(&self) -> bool {
        self.edits().is_some_and(|edits| edits.iter().any(Edit::is_of_a_piece))
    }

    /// Whether it is a command to the crowd.
    pub fn is_for_crowd(&self) -> bool {
        matches!(self.action, Action::Crowd(_))
    }

    /// Whether it gives a fleet an order.
    #[cfg(feature = "graph")]
    pub fn puts_order(&self) -> bool {
        matches!(
            self.action,
            Action::Crowd(Command::Fleet(crate::fleet::FleetCommand::PutOrder(..)))
        )
    }

    /// Whether it is a search that an [adopted](World::adopt_index) index could make faster.
    pub fn gains_from_index(&self) -> bool {
        let is_search = match &self.action {
            Action::Ask(Question::Path(query)) => query.algorithm == Algorithm::Auto,
            Action::Ask(Question::Probe(probe, _)) => {
                matches!(probe, Probe::Reachable(..) | Probe::CostMatrix(..))
            }
            _ => false,
        };
        is_search && !self.shows_work
    }

    /// Whether it asks for a route with the steps of its search.
    pub fn lists_steps(&self) -> bool {
        matches!(self.action, Action::Ask(Question::Trace(_)))
    }

    /// The edits, if that is what it is.
    pub fn edits(&self) -> Option<&[Edit]> {
        match &self.action {
            Action::Edit(edits) => Some(edits),
            _ => None,
        }
    }

    /// The query, if it asks for a route.
    pub fn query(&self) -> Option<&Query> {
        match &self.action {
            Action::Ask(Question::Path(query) | Question::Trace(query)) => Some(query),
            _ => None,
        }
    }

    /// The goals, the samples and the filter, if it asks for a distance field. This is for a caller that draws it.
    pub fn field(&self) -> Option<(&[Goal], &Samples, &Filter)> {
        let Action::Ask(Question::Probe(Probe::Field(goals, samples), filter)) = &self.action
        else {
            return None;
        };
        Some((goals, samples, filter))
    }

    /// The query, for a caller that runs it in `world` itself: in slices, say, or to draw it.
    ///
    /// # Errors
    /// If it is for another digest, or does not ask for a route.
    pub fn query_for(&self, world: &World) -> Result<&Query, Error> {
        self.check_digest(world)?;
        let refusal = || Error::new(ErrorCode::InvalidQuery, "this takes a query for a route");
        self.query().ok_or_else(refusal)
    }

    /// Answers a question. Finding no route is an answer, not an error.
    ///
    /// # Errors
    /// If it is an edit or for a crowd, it is for another digest, a value is out of range, or the map cannot
    /// honour an option.
    pub fn answer(&self, world: &World, searcher: &mut Searcher) -> Result<Answer, Error> {
        let Action::Ask(question) = &self.action else {
            return Err(if self.is_edit() { Error::read_only() } else { Error::no_crowd() });
        };
        self.check_digest(world)?;
        if !AUDITS && question.is_audit() {
            return Err(Error::no_audit());
        }
        if self.shows_work {
            return Ok(question.answer(&world.as_loaded(), searcher)?);
        }
        Ok(question.answer(world, searcher)?)
    }

    /// Applies the edits, all or none, or answers the question.
    ///
    /// # Errors
    /// If an edit does not suit the world, and as [`answer`](Self::answer).
    pub fn perform(&self, world: &mut World, searcher: &mut Searcher) -> Result<Answer, Error> {
        let Action::Edit(edits) = &self.action else { return self.answer(world, searcher) };
        self.check_digest(world)?;
        world.edit(edits)?;
        Ok(Answer::done())
    }

    /// As [`perform`](Self::perform), in a world with a crowd, which is made when a request first
    /// needs it. A [`Session`](crate::Session) keeps the three together.
    ///
    /// # Errors
    /// If an agent or its task does not suit the world, and as `perform`.
    pub fn perform_with_crowd(
        &self,
        world: &mut World,
        crowd: &mut Option<Crowd>,
        searcher: &mut Searcher,
    ) -> Result<Answer, Error> {
        let Action::Crowd(command) = &self.action else { return self.perform(world, searcher) };
        self.check_digest(world)?;
        command.perform(&world.as_loaded(), crowd, self.max_agents)
    }

    fn new(action: Action) -> Self {
        let shows_work = match &action {
            Action::Ask(Question::Path(query)) => query.budget.is_some(),
            Action::Ask(Question::Probe(_, filter)) => filter.budget.is_some(),
            other => matches!(other, Action::Ask(Question::Trace(_))),
        };
        Self { action, digest: None, max_agents: None, shows_work }
    }

    /// For a caller that answers it itself.
    ///
    /// # Errors
    /// If it carries another digest than that of `world`.
    pub fn check_digest(&self, world: &World) -> Result<(), Error> {
        if !AUDITS && self.digest.is_some() {
            return Err(Error::no_audit());
        }
        match self.digest.filter(|_| AUDITS).map(|expected| (expected, world.digest())) {
            Some((expected, found)) if expected != found => {
                Err(Error::digest_mismatch(expected, found))
            }
            _ => Ok(()),
        }
    }

    fn from_value(value: &Value<'_>) -> Result<Self, Error> {
        let object = object(value)?;
        if Command::is_meant(&object) {
            Self::read(object, ErrorCode::InvalidQuery, &|it| Command::read(it).map(Action::Crowd))
        } else if edit::is_meant(&object) {
            Self::read(object, ErrorCode::InvalidEdit, &|it| edit::read(it).map(Action::Edit))
        } else {
            Self::read(object, ErrorCode::InvalidQuery, &|it| {
                Question::read(it, None).map(Action::Ask)
            })
        }
    }

    /// It stands apart so that a program that only asks links no code to read edits or commands.
    fn question_from_value(name: &str, value: &Value<'_>) -> Result<Self, Error> {
        let read = |object: &mut Object<'_>| Question::read(object, Some(name)).map(Action::Ask);
        Self::read(object(value)?, ErrorCode::InvalidQuery, &read)
    }

    fn read(
        mut object: Object<'_>,
        code: ErrorCode,
        read_action: &dyn Fn(&mut Object<'_>) -> Result<Action, Fault>,
    ) -> Result<Self, Error> {
        let mut read = || {
            let DigestJson { digest } = object.some()?;
            let digest =
                digest.map(|text| text.parse().map_err(|_| bad_digest(&text))).transpose()?;
            Ok(Self { digest, ..Self::new(read_action(&mut object)?) })
        };
        read().map_err(|fault: Fault| Error::new(code, fault))
    }
}

impl From<Query> for Request {
    fn from(query: Query) -> Self {
        Self::new(Action::Ask(Question::Path(query)))
    }
}

impl From<Vec<Edit>> for Request {
    fn from(edits: Vec<Edit>) -> Self {
        Self::new(Action::Edit(edits))
    }
}

fn object<'a>(value: &'a Value<'a>) -> Result<Object<'a>, Error> {
    Object::new(value).map_err(|fault| Error::new(ErrorCode::InvalidQuery, fault))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::json(format!("the request cannot be read: {cause}"))
}

fn bad_digest(text: &str) -> Fault {
    Fault::at("digest", format_args!("must be 16 hexadecimal digits, not {}", Quoted(text)))
}

fn parse(json: &[u8]) -> Result<Value<'_>, Error> {
    if json.len() > Request::MAX_BYTES {
        let message = format!("the request is past the limit of {} bytes", Request::MAX_BYTES);
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let text = str::from_utf8(json).map_err(|error| {
        let place = error.valid_up_to() + 1;
        Error::json(format!("byte {place} of the request is not valid UTF-8"))
    })?;
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| syntax_error(&error, text))
}

/// For requests that are not text, or are part of a larger document. The rules are those of
/// [`Request::from_json`], but for the limit on size.
impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Callers name the line of their own input, so a request's "line 1" would only mislead. The text
/// at fault is shown, since `expected value` alone does not give away a `NaN`.
fn syntax_error(error: &serde_json::Error, text: &str) -> Error {
    let cause = error.to_string().replace(" at line 1 column ", " at column ");
    let line = text.lines().nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    let cause = match rest {
        Some(rest) if !error.is_eof() => format!("{cause}, where it reads {}", Quoted(rest)),
        _ => cause.replace("EOF while parsing", "it ends in the middle of"),
    };
    Error::json(format!("the request is not valid JSON: {cause}"))
}
