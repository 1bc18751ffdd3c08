//! A connection, and finding out whether its client still waits.
//!
//! A client that has closed its socket looks just like one that has only shut its sending side,
//! until something is sent: then it resets the connection. Every answer starts with the same few
//! bytes. So those are sent early, one at a time, and left out when the answer comes.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;

const START_OF_ANSWER: &[u8] = b"HTTP/1.";
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// It doubles with each byte, for a client that shuts its side first and leaves later.
const FIRST_WAIT: Duration = Duration::from_millis(125);

#[derive(Clone)]
pub(crate) struct Client(Arc<Mutex<Connection>>);

struct Connection {
    stream: TcpStream,
    /// Whether all of the last answer has been sent.
    is_flushed: bool,
    /// How many bytes of the next one have.
    sent_early: usize,
    next_probe: Instant,
    has_gone: bool,
}

impl Client {
    pub(crate) fn new(stream: TcpStream) -> Self {
        let next_probe = Instant::now();
        let connection =
            Connection { stream, is_flushed: true, sent_early: 0, next_probe, has_gone: false };
        Self(Arc::new(Mutex::new(connection)))
    }

    /// Ends when nobody can read the answer. It is for a request that has been read, and not answered.
    pub(crate) async fn gone(&self) {
        while !self.lock().has_gone {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            self.lock().probe();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection {
    fn probe(&mut self) {
        let readiness = pin!(self.stream.ready(Interest::READABLE))
            .poll(&mut Context::from_waker(Waker::noop()));
        if !matches!(readiness, Poll::Ready(Ok(it)) if it.is_read_closed()) {
            return;
        }
        self.has_gone |= matches!(self.stream.take_error(), Ok(Some(_)));
        let is_due = self.is_flushed && self.next_probe <= Instant::now();
        if let Some(&byte) = START_OF_ANSWER.get(self.sent_early).filter(|_| is_due) {
            self.next_probe = Instant::now() + FIRST_WAIT * (1 << self.sent_early);
            match self.stream.try_write(&[byte]) {
                Ok(count) => self.sent_early += count,
                Err(error) => self.has_gone |= error.kind() != io::ErrorKind::WouldBlock,
            }
        }
    }
}

impl AsyncRead for Client {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.lock().stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Client {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let mut connection = self.lock();
        connection.is_flushed = false;
        if connection.sent_early == 0 {
            return Pin::new(&mut connection.stream).poll_write_vectored(cx, parts);
        }
        let count = connection.sent_early.min(parts.iter().map(|part| part.len()).sum());
        connection.sent_early -= count;
        Poll::Ready(Ok(count))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A socket has no buffer of its own to flush.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        self.lock().is_flushed = true;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.lock().stream).poll_shutdown(cx)
    }
}
