//! Connections: taking them in, dropping slow ones, and seeing them out when the server stops.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use crate::app::App;
use crate::client::Client;
use crate::endpoints;
use crate::refusal::Refusal;

/// How many connections past the limit are told so at once. Any more are just closed.
const TURNED_AWAY: usize = 64;
/// The longest that a connection is kept only so that its client can read a refusal.
const LINGER: Duration = Duration::from_secs(1);
/// The longest wait for requests in flight, once the server is told to stop.
const DRAIN: Duration = Duration::from_secs(60);
/// It bounds the headers too.
const BUFFER_BYTES: usize = 64 * 1024;

pub(crate) async fn serve(app: Arc<App>, ready: impl FnOnce(SocketAddr)) -> io::Result<()> {
    let wanted = app.options.address;
    let listener = bind(wanted).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot listen on {wanted}: {error}"))
    })?;
    let (address, stop) = (listener.local_addr()?, stop_signal()?);
    tracing::info!(%address, maps = app.maps.all().len(), "listening");
    ready(address);

    let stopping = watch::Sender::new(());
    tokio::select! {
        () = accept(listener, &app, &stopping) => {}
        () = stop => {}
    }
    stopping.send_replace(());
    tracing::info!(connections = app.metrics.connections.get(), "stopping");
    match timeout(DRAIN, stopping.closed()).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!(connections = stopping.receiver_count(), "stopped unfinished"),
    }
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart needs its port back at once. On Windows this would let others take it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(1024)
}

async fn accept(listener: TcpListener, app: &Arc<App>, stopping: &watch::Sender<()>) {
    let lanes = [
        (app.options.max_connections, endpoints::router(app), true),
        (TURNED_AWAY, no_room(app), false),
    ];
    let lanes = lanes.map(|(room, router, stays)| (Arc::new(Semaphore::new(room)), router, stays));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let lane = lanes.iter().find_map(|(room, router, stays)| {
            Some((Arc::clone(room).try_acquire_owned().ok()?, router.clone(), *stays))
        });
        let Some((place, router, stays)) = lane else { continue };
        let (app, stopping) = (Arc::clone(app), stopping.subscribe());
        tokio::spawn(async move {
            app.metrics.connections.inc();
            let patience = if stays { app.options.timeout } else { LINGER };
            converse(stream, router, stays, patience, stopping).await;
            drop(place);
            app.metrics.connections.dec();
        });
    }
}

fn no_room(app: &Arc<App>) -> Router {
    let app = Arc::clone(app);
    Router::new().fallback(async move || {
        let refusal = Refusal::busy("too many connections are open");
        app.metrics.count_refusal(&refusal);
        refusal
    })
}

async fn converse(
    stream: TcpStream,
    router: Router,
    keeps_alive: bool,
    patience: Duration,
    mut stopping: watch::Receiver<()>,
) {
    _ = stream.set_nodelay(true);
    let mut client = Client::new(stream);
    {
        let router = TowerToHyperService::new(router);
        let service = service_fn(|mut request: Request<_>| {
            request.extensions_mut().insert(client.clone());
            router.call(request)
        });
        let mut timed = TimeoutWriter::new(client.clone());
        timed.set_timeout(Some(patience));
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(patience)
                .max_buf_size(BUFFER_BYTES)
                .keep_alive(keeps_alive)
                // A client that has sent all it has may shut its side, and still wait for the answer.
                .half_close(true)
                .serve_connection(TokioIo::new(Box::pin(timed)), service)
        );
        let outcome = tokio::select! {
            biased;
            outcome = connection.as_mut() => outcome,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if outcome.is_err() {
            return;
        }
    }
    // Closing with a body unread would reset the connection, and the refusal would be lost.
    _ = timeout(LINGER, tokio::io::copy(&mut client, &mut tokio::io::sink())).await;
}

/// The handlers are in place when this returns.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
