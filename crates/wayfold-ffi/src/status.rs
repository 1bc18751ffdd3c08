//! How a call fails: a status for the program, a message for people, and never a panic.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};

use wayfold::ErrorCode;

/// What became of a call. Later releases may add failures.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayfoldStatus {
    /// It worked. Finding no route is an answer, not a failure.
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = 1,
    /// A handle was freed, was never given out, or is of another kind.
    BadHandle = 2,
    /// A buffer is too short. The size that it needs has been written.
    ShortBuffer = 3,
    /// The file cannot be read, or holds no valid map.
    BadMap = 4,
    /// A query, an edit or a text is malformed, or does not suit the map.
    BadRequest = 5,
    /// The input is past a size limit.
    TooLarge = 6,
    /// A bug in Wayfold. An object that the call was changing can then only be freed.
    Internal = 7,
}

/// Boxed, to keep the results of hot calls small.
pub(crate) struct Failure(Box<(WayfoldStatus, String)>);

impl Failure {
    #[cold]
    pub(crate) fn new(status: WayfoldStatus, message: impl ToString) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    /// Names the item of a list that is at fault.
    pub(crate) fn at_item(self, index: usize) -> Self {
        Self::new(self.0.0, format_args!("item {index}: {}", self.0.1))
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(WayfoldStatus::Internal, format_args!("a bug in Wayfold: {cause}"))
    }

    #[cold]
    fn report(self) -> WayfoldStatus {
        let (status, message) = *self.0;
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        // A C++ destructor may call in while the thread ends, when there is nowhere to keep it.
        _ = LAST_ERROR.try_with(|last| last.replace(message));
        status
    }
}

impl From<wayfold::Error> for Failure {
    fn from(error: wayfold::Error) -> Self {
        Self::new(status_of(error.code().name()), error)
    }
}

impl From<wayfold_api::Error> for Failure {
    fn from(error: wayfold_api::Error) -> Self {
        Self::new(status_of(error.code()), error)
    }
}

impl From<wayfold_formats::Error> for Failure {
    fn from(error: wayfold_formats::Error) -> Self {
        Self::new(WayfoldStatus::BadMap, error)
    }
}

fn status_of(code: &str) -> WayfoldStatus {
    let is_too_large = code == ErrorCode::TooLarge.name();
    if is_too_large { WayfoldStatus::TooLarge } else { WayfoldStatus::BadRequest }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function. What a panic leaves half changed is behind a poisoned
/// lock, so it is never read again.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> WayfoldStatus {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => WayfoldStatus::Ok,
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
