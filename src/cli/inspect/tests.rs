//! Every entry of the saves in `tests/format-1/`. A process for each would take minutes.

#[path = "../../../tests/binary/recorded.rs"]
mod recorded;

use super::{state_asked_for, summary};
use crate::store;

#[test]
fn format_1_saves_show_the_same_json_at_every_entry() {
    for save in recorded::PLAYED_SAVES {
        let campaign = store::read(&recorded::played_file(&format!("{save}.ron"))).expect(save);
        let mut compared = 0;
        for (at, then) in (0..).zip(recorded::states(save)) {
            let Ok(state) = state_asked_for(&campaign, Some(at)) else {
                panic!("{save} has no entry {at}")
            };
            let now = summary::json(campaign.setup(), &state, at);
            recorded::assert_holds(&now, &then, &format!("{save} at {at}"));
            compared += 1;
        }
        assert_eq!(compared, campaign.entries() + 1, "{save}");
    }
}
