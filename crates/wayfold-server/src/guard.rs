//! Who may call: whoever has the token, or, if there is none, programs on this machine.
//!
//! A web page can send requests to loopback too. It gives itself away by its `Origin` or its
//! `Sec-Fetch-Site`, or, if its own name has been pointed at this machine, by its `Host`. No page
//! can know the token.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use subtle::ConstantTimeEq;

use crate::refusal::Refusal;

/// The one endpoint that needs no token.
pub(crate) const HEALTH: &str = "/v1/health";

pub(crate) fn admit(token: Option<&str>, request: &Request) -> Result<(), Refusal> {
    match token {
        Some(_) if request.uri().path() == HEALTH => Ok(()),
        Some(token) => check_token(token, request.headers()),
        None => check_local(request),
    }
}

fn check_token(token: &str, headers: &HeaderMap) -> Result<(), Refusal> {
    let given = headers.get(header::AUTHORIZATION).and_then(|it| text(it).split_once(' '));
    let is_right = given.is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case("bearer")
            && given.trim().as_bytes().ct_eq(token.as_bytes()).into()
    });
    let message = "send the server's token in the header `Authorization: Bearer TOKEN`";
    if is_right {
        Ok(())
    } else {
        Err(Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", message))
    }
}

fn check_local(request: &Request) -> Result<(), Refusal> {
    let all = |name| request.headers().get_all(name).iter().map(text);
    let target = request.uri().authority().map(Authority::as_str);
    let mut hosts = all(header::HOST).chain(target).peekable();
    if hosts.peek().is_none() || !hosts.all(is_local) {
        let message = "without a token, the Host must be localhost or a loopback address";
        return Err(Refusal::new(StatusCode::FORBIDDEN, "foreign_host", message));
    }
    let is_local_page = |origin: &str| {
        origin.strip_prefix("http://").or(origin.strip_prefix("https://")).is_some_and(is_local)
    };
    // A picture or a link on a page is fetched with no `Origin`.
    let is_embedded = !request.headers().contains_key(header::ORIGIN)
        && all(HeaderName::from_static("sec-fetch-site")).any(|site| site == "cross-site");
    if is_embedded || !all(header::ORIGIN).all(is_local_page) {
        let message = "without a token, only pages on this machine may call the server";
        return Err(Refusal::new(StatusCode::FORBIDDEN, "foreign_origin", message));
    }
    Ok(())
}

fn is_local(authority: &str) -> bool {
    !authority.contains('@')
        && authority.parse::<Authority>().is_ok_and(|authority| {
            let host = authority.host().trim_matches(['[', ']']);
            host.eq_ignore_ascii_case("localhost")
                || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
        })
}

/// Empty if it is not ASCII.
pub(crate) fn text(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}
