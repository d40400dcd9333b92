//! The page of how a table plays, for its players.

use crate::campaign::Campaign;
use crate::narration::flags;
use crate::narration::markup::{Line, Role};
use crate::rules::{Flag, Setting};

/// Those that are set otherwise than they begin, and then those that are on as they begin.
fn sections(campaign: &Campaign) -> [(&'static str, Vec<(Flag, Setting)>); 2] {
    let settings = campaign.game().flags().iter().map(|&flag| (flag, campaign.ruleset().get(flag)));
    let (changed, usual): (Vec<_>, Vec<_>) =
        settings.partition(|&(flag, setting)| setting != flag.default_setting());
    let in_force = usual.into_iter().filter(|&(flag, setting)| flags::is_in_force(flag, setting));
    [("Our own rules", changed), ("Also in force", in_force.collect())]
}

fn title(flag: Flag, setting: Setting) -> String {
    let title = flags::of(flag).title;
    if setting == Setting::On { title.to_owned() } else { format!("{title}: {setting}") }
}

fn opening(campaign: &Campaign) -> String {
    let locked = if campaign.setup().rules_locked { " These rules are locked." } else { "" };
    format!("We play {}.{locked}", campaign.game().title())
}

pub(crate) fn lines(campaign: &Campaign) -> Vec<Line> {
    let mut lines = vec![Line::of(Role::Plain, opening(campaign))];
    for (heading, rules) in sections(campaign).into_iter().filter(|(_, rules)| !rules.is_empty()) {
        lines.push(Line::of(Role::Heading, heading));
        lines.extend(rules.into_iter().map(|(flag, setting)| {
            Line::of(Role::Key, format!("{}. ", title(flag, setting)))
                .plain(flags::meaning(flag, setting))
        }));
    }
    lines
}

pub(crate) fn markdown(campaign: &Campaign) -> String {
    let mut page = format!("# How we play\n\n{}\n", super::markdown::escaped(&opening(campaign)));
    for (heading, rules) in sections(campaign).into_iter().filter(|(_, rules)| !rules.is_empty()) {
        page += &format!("\n## {heading}\n\n");
        for (flag, setting) in rules {
            page += &format!(
                "- **{}.** {}\n",
                title(flag, setting).replace('_', " "),
                flags::meaning(flag, setting)
            );
        }
    }
    page
}
