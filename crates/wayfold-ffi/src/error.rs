//! How a call fails: a code for the program, a message for people, and never a panic.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};

use wayfold::ErrorCode;
use wayfold_formats::Message;

/// How a call failed, if it did. Later releases may add codes.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayfoldError {
    /// It worked. Finding no route is an answer, not a failure.
    None = 0,
    /// A pointer is null or misaligned.
    InvalidPointer = 1,
    /// A handle was freed, was never given out, or is of another kind.
    InvalidHandle = 2,
    /// A buffer is too short. The size that it needs has been written.
    ShortBuffer = 3,
    /// The file cannot be read, or holds no valid map.
    InvalidMap = 4,
    /// A query, an edit or a text is malformed, or does not suit the map.
    InvalidRequest = 5,
    /// The input is past a size limit.
    TooLarge = 6,
    /// A bug in Wayfold. An object that the call was changing can then only be freed.
    Internal = 7,
    /// The request has the digest of another world.
    DigestMismatch = 8,
}

/// Boxed, to keep the results of hot calls small.
pub(crate) struct Failure(Box<(WayfoldError, String)>);

impl Failure {
    #[cold]
    pub(crate) fn new(code: WayfoldError, message: impl ToString) -> Self {
        Self(Box::new((code, message.to_string())))
    }

    /// Names the item of a list that is at fault.
    pub(crate) fn at_item(self, index: usize) -> Self {
        Self::new(self.0.0, format_args!("item {index}: {}", self.0.1))
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(WayfoldError::Internal, format_args!("a bug in Wayfold: {cause}"))
    }

    #[cold]
    fn report(self) -> WayfoldError {
        let (code, message) = *self.0;
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // A C++ destructor may call in while the thread ends, when there is nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(message));
        code
    }
}

impl From<wayfold::Error> for Failure {
    fn from(error: wayfold::Error) -> Self {
        Self::new(code_of(error.code(), WayfoldError::InvalidRequest), error)
    }
}

impl From<wayfold_api::Error> for Failure {
    fn from(error: wayfold_api::Error) -> Self {
        Self::new(code_of(error.code(), WayfoldError::InvalidRequest), error)
    }
}

impl From<wayfold_formats::Error> for Failure {
    fn from(error: wayfold_formats::Error) -> Self {
        Self::new(code_of(error.code(), WayfoldError::InvalidMap), spell(&error.message()))
    }
}

/// Calls an option by its key, if `wayfold_map_open_with` takes it.
pub(crate) fn spell(message: &Message) -> String {
    message.spell(|option| option.as_key_among(&["encoding", "vehicle_type", "drop", "jump"]))
}

fn code_of(code: ErrorCode, otherwise: WayfoldError) -> WayfoldError {
    match code {
        ErrorCode::TooLarge => WayfoldError::TooLarge,
        ErrorCode::DigestMismatch => WayfoldError::DigestMismatch,
        _ => otherwise,
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function. What a panic leaves half changed is behind a poisoned
/// lock, so it is never read again.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> WayfoldError {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => WayfoldError::None,
        Ok(Err(failure)) => failure.report(),
        Err(payload) => Failure::of_panic(&*payload).report(),
    }
}

/// The message of this thread's last failure, or "" if it has had none. It is valid until this
/// thread's next call into Wayfold.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
