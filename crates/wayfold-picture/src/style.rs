//! Colours and pens. The ground is calm, so that strong colours can mean routes and faults.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 4]);

/// A pen, with round ends and joins.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    pub(crate) colour: Colour,
    pub(crate) width: f64,
    /// The lengths of a dash and of a gap.
    pub(crate) dashes: Option<[f64; 2]>,
}

pub(crate) const PAPER: Colour = Colour::hex(0xffffff);
/// Behind the map, where nobody can walk.
pub(crate) const VOID: Colour = Colour::hex(0xf7f8fa);
pub(crate) const GRID: Colour = Colour::hex(0xe7eaef);
pub(crate) const FRAME: Colour = Colour::hex(0xc9cfd8);
pub(crate) const INK: Colour = Colour::hex(0x1b2430);
pub(crate) const MUTED: Colour = Colour::hex(0x5d6877);
pub(crate) const WALL: Colour = Colour::hex(0x364152);
pub(crate) const GHOST: Colour = Colour::hex(0xe6e8ec);
pub(crate) const CORRIDOR: Colour = Colour::hex(0xffdf78);
pub(crate) const ROUTE: Colour = Colour::hex(0x1746c8);
pub(crate) const START: Colour = Colour::hex(0x0b8043);
pub(crate) const FAULT: Colour = Colour::hex(0xd41f2f);
pub(crate) const SEAM: Colour = Colour::hex(0xb523b0);
pub(crate) const NEAR_MISS: Colour = Colour::hex(0xe8690b);
pub(crate) const BLOCKED: Colour = Colour::hex(0x566173);
pub(crate) const OBSTACLE: Colour = Colour::hex(0x6e4526);
pub(crate) const MARK: Colour = Colour::hex(0xa9740a);
pub(crate) const LINK: Colour = Colour::hex(0x8a2be2);
pub(crate) const DROP: Colour = Colour::hex(0xc2410c);
pub(crate) const JUMP: Colour = Colour::hex(0xa21caf);
pub(crate) const NODE: Colour = Colour::hex(0x2f7f76);
pub(crate) const TWO_WAY: Colour = Colour::hex(0xa9c4c2);
pub(crate) const ONE_WAY: Colour = Colour::hex(0x566173);
pub(crate) const ONLY_LOADED: Colour = Colour::hex(0xc08a00);
pub(crate) const ONLY_UNLOADED: Colour = Colour::hex(0x1fa2c9);
/// Traffic that nothing holds up.
pub(crate) const FLOWING: Colour = Colour::hex(0x9fc6f2);
pub(crate) const UNEXPLORED: Colour = Colour::hex(0xe4e9ee);
pub(crate) const OPENED: Colour = Colour::hex(0x2fb89b);
pub(crate) const CLOSED_FIRST: Colour = Colour::hex(0xffd95e);
pub(crate) const CLOSED_LAST: Colour = Colour::hex(0xe8603c);

/// Metres. Ground whose heights differ by less is not shaded.
pub(crate) const FLAT: f64 = 0.25;

/// For islands or areas. Yellow is kept for the corridor.
pub(crate) const GROUNDS: [Colour; 6] = [
    Colour::hex(0xa3d3cb),
    Colour::hex(0xf3b99b),
    Colour::hex(0xbfb2e6),
    Colour::hex(0xbfd98c),
    Colour::hex(0x94bff0),
    Colour::hex(0xf0aecb),
];
/// For agents. White text reads on each, and red is kept for faults.
pub(crate) const TRAILS: [Colour; 6] = [
    ROUTE,
    Colour::hex(0xc2570a),
    START,
    Colour::hex(0xa01fa0),
    Colour::hex(0x08788f),
    Colour::hex(0x6b5d00),
];
/// From near a goal to far from any.
pub(crate) const DISTANCES: [Colour; 4] =
    [Colour::hex(0x3fb59a), Colour::hex(0xf3e58a), Colour::hex(0xef8a45), Colour::hex(0x9c2a6b)];
/// For the islands or areas that are left when [`GROUNDS`] runs out.
pub(crate) const OTHER_GROUND: Colour = Colour::hex(0xcbbfab);

impl Colour {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub(crate) const fn faded(mut self, opacity: u8) -> Self {
        self.0[3] = opacity;
        self
    }

    /// This colour at a height from 0, the lowest and palest, to 1. It is itself at 0.5.
    pub(crate) fn shaded(self, height: f64) -> Self {
        let shade = |channel: u8| {
            let channel = f64::from(channel);
            let paler = (255.0 - channel) * (0.5 - height);
            let darker = 42.0 * (height - 0.5).max(0.0);
            (channel + paler * 0.8 - darker).round() as u8
        };
        let [red, green, blue, opacity] = self.0;
        Self([shade(red), shade(green), shade(blue), opacity])
    }

    /// The colour that is `share` of the way from this one to `other`.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let [from, to] = [self, other].map(|colour| f64::from(colour.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    pub(crate) const fn pen(self, width: f64) -> Stroke {
        Stroke { colour: self, width, dashes: None }
    }
}

impl Stroke {
    pub(crate) const fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}
