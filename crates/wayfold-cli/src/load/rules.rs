//! The flags that name parts of a scene. The last to name a part decides, and clap's derive would
//! lose their order.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use wayfold_formats::{NameRule, Treatment};

/// The rules, in the order typed.
pub struct RuleFlags(pub Vec<NameRule>);

fn flags() -> [Arg; 3] {
    let flag = |name| Arg::new(name).long(name).value_name("NAME").action(ArgAction::Append);
    let giving = |treatment| move |name: &str| Ok::<_, String>(NameRule::new(name, treatment));
    [
        flag("ignore")
            .value_parser(giving(Treatment::Ignore))
            .help("Leave out a node, mesh, group or material; * stands for any text"),
        flag("obstacle")
            .value_parser(giving(Treatment::Obstacle))
            .help("Let it block the way, and never be floor"),
        flag("area").value_name("NAME=AREA").value_parser(area_rule).help(
            "Put its floor in an area, such as Mud=3. These three repeat; the last match wins",
        ),
    ]
}

fn area_rule(text: &str) -> Result<NameRule, String> {
    let rule = text.rsplit_once('=').and_then(|(name, area)| {
        Some(NameRule::new(name.trim(), Treatment::Area(area.trim().parse().ok()?)))
    });
    rule.ok_or_else(|| "expected a name and an area from 0 to 255, such as Mud=3".to_owned())
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = Vec::new();
        for flag in flags() {
            let id = flag.get_id().as_str();
            let places = matches.indices_of(id).into_iter().flatten();
            rules.extend(places.zip(matches.get_many::<NameRule>(id).into_iter().flatten()));
        }
        rules.sort_by_key(|(place, _)| *place);
        Ok(Self(rules.into_iter().map(|(_, rule)| rule.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|rules| *self = rules)
    }
}
