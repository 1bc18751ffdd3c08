//! A map's restrictions, and their bytes.
//!
//! Each is its kind, its limit, a count and its points. Numbers are in thousandths and of varying
//! length, and each point is counted from the one before, so most points take 3 to 6 bytes.

use std::sync::Arc;

use crate::base::codec::{Reader, Writer};
use crate::limits::{self, MAX_OUTLINE_POINTS, MAX_RESTRICTIONS};
use crate::{Error, Limit, Restriction};

const KINDS: [fn(f64) -> Limit; 3] = [Limit::Headroom, Limit::Step, Limit::Slope];

#[derive(Clone, Default)]
pub(crate) struct Restrictions {
    #[cfg(feature = "any-agent")]
    list: Option<Arc<[Restriction]>>,
    #[cfg(not(feature = "any-agent"))]
    bytes: Vec<u8>,
}

/// A map that does not know its restrictions has no bytes for them.
#[cfg(feature = "any-agent")]
impl Restrictions {
    /// Rounds them to what is saved.
    pub(crate) fn new(mut list: Vec<Restriction>) -> Result<Self, Error> {
        check(&list)?;
        let round = |value: f64| from_thousandths(thousandths(value));
        for Restriction { outline, limit } in &mut list {
            outline.as_flattened_mut().iter_mut().for_each(|value| *value = round(*value));
            *limit = KINDS[kind_of(*limit)](round(limit.value()));
        }
        Ok(Self { list: Some(list.into()) })
    }

    pub(crate) fn list(&self) -> Option<&[Restriction]> {
        self.list.as_deref()
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        let bytes = self.list.as_deref().map(encode).unwrap_or_default();
        out.list(bytes, Writer::u8);
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
        let bytes = input.list(1, Reader::u8)?;
        Ok(Self { list: (!bytes.is_empty()).then(|| decode(&bytes)).transpose()?.map(Arc::from) })
    }
}

/// The small builds have no use for restrictions, and only pass their bytes on.
#[cfg(not(feature = "any-agent"))]
impl Restrictions {
    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(self.bytes.iter().copied(), Writer::u8);
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
        input.list(1, Reader::u8).map(|bytes| Self { bytes })
    }
}

fn thousandths(value: f64) -> i64 {
    (value * 1e3).round() as i64
}

fn from_thousandths(count: i64) -> f64 {
    count as f64 / 1e3
}

fn kind_of(limit: Limit) -> usize {
    match limit {
        Limit::Headroom(_) => 0,
        Limit::Step(_) => 1,
        Limit::Slope(_) => 2,
    }
}

fn check(list: &[Restriction]) -> Result<(), Error> {
    limits::check_count("restrictions", list.len(), MAX_RESTRICTIONS)?;
    for (number, Restriction { outline, limit }) in list.iter().enumerate() {
        let count = outline.len();
        let fault = if (2..=MAX_OUTLINE_POINTS).contains(&count) {
            limits::coordinate_fault(outline.as_flattened())
                .or_else(|| limits::distance_fault("has a limit that", limit.value()))
        } else {
            Some(format!("has {count} points, but must have from 2 to {MAX_OUTLINE_POINTS}"))
        };
        if let Some(fault) = fault {
            return Err(Error::map(format!("restriction {number} {fault}")));
        }
    }
    Ok(())
}

fn encode(list: &[Restriction]) -> Vec<u8> {
    let (mut out, mut last) = (Writer::starting_with(&[]), [0; 3]);
    out.list(list, |out, Restriction { outline, limit }| {
        out.u8(kind_of(*limit) as u8);
        out.varying(thousandths(limit.value()));
        out.varying(outline.len() as i64);
        for point in outline.iter().map(|point| point.map(thousandths)) {
            (0..3).for_each(|axis| out.varying(point[axis] - last[axis]));
            last = point;
        }
    });
    out.finish()
}

fn decode(bytes: &[u8]) -> Result<Vec<Restriction>, Error> {
    let (mut input, mut last) = (Reader::new(bytes), [0_i64; 3]);
    let list = input.list(9, |input| {
        let kind = KINDS.get(usize::from(input.u8()?));
        let kind = kind.ok_or_else(|| Error::damaged("a restriction is of no kind"))?;
        let (limit, mut outline) = (kind(from_thousandths(input.varying()?)), Vec::new());
        for _ in 0..input.varying()? {
            for value in &mut last {
                *value = value.saturating_add(input.varying()?);
            }
            outline.push(last.map(from_thousandths));
        }
        Ok(Restriction { outline, limit })
    })?;
    input.finish()?;
    check(&list).map_err(Error::damaged)?;
    Ok(list)
}
