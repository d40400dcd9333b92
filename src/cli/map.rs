//! `hireling map`

use std::sync::Arc;

use super::{Failure, Output, SETTINGS, SaveArgument};
use crate::campaign::players::PlayerView;
use crate::campaign::state::{Site, World};
use crate::names::{fit, fold, listing, suggestion};
use crate::narration::markup::Line;
use crate::reports::map::{Plan, Scale, svg, text, usual_site};
use crate::store::Extent;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    save: SaveArgument,
    /// The site or the region to draw, if not the one that the party is in
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Draw only what the players have seen
    #[arg(long)]
    players: bool,
    /// Print a picture in SVG, not text
    #[arg(long)]
    svg: bool,
}

fn site_called<'w>(world: &'w World, typed: &str) -> Result<&'w Arc<Site>, String> {
    let fits = |site: &Arc<Site>| fit(&fold(typed), &fold(&site.name));
    let best = world.sites.iter().filter_map(fits).min();
    let found: Vec<_> =
        world.sites.iter().filter(|site| best.is_some() && fits(site) == best).collect();
    match found[..] {
        [site] => Ok(site),
        [] => {
            let names: Vec<_> = world.sites.iter().map(|site| &*site.name).collect();
            Err(format!("no site on this map is called `{typed}`{}", suggestion(typed, &names)))
        }
        _ => {
            let names: Vec<_> = found.iter().map(|site| &*site.name).collect();
            Err(format!("`{typed}` could be {}; give more of the name", listing(&names)))
        }
    }
}

/// The `ascii` setting holds in a file too, since a map is mostly lines.
fn as_set(line: &Line) -> Line {
    let spans = line.spans().iter();
    spans.fold(Line::new(), |line, span| line.with(span.role, SETTINGS.theme.glyphs(span.text())))
}

pub(super) fn run(arguments: Arguments, out: &mut Output) -> Result<(), Failure> {
    let (world, nothing_to_draw) = if arguments.players {
        let view = PlayerView::of(&arguments.save.read(Extent::Whole)?, |_| ());
        (
            view.state.world,
            "the players have seen no site yet; `enter` one, or leave out `--players`",
        )
    } else {
        let world = arguments.save.read(Extent::Tail)?.state().world.clone();
        (
            world,
            "this campaign has no site yet; take one in with `adventure FILE`, or roll one with `explore`",
        )
    };
    let usual = usual_site(&world).ok_or_else(|| Failure::saying(nothing_to_draw))?;
    let site = arguments.site.map_or(Ok(usual), |name| site_called(&world, &name));
    let plan = Plan::of(&world, site.map_err(Failure::saying)?, Scale::Large);
    if arguments.svg {
        out.text(&svg::document(&plan, &world))
    } else {
        text::lines(&plan, &world)?.iter().try_for_each(|line| out.lines(&[as_set(line)]))
    }
}
