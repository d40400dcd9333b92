//! What a hex key says of terrain and scale.

use super::paragraphs::Paragraph;
use super::remarks::Remarks;
use super::words::{self, Word};
use crate::content::Terrain;
use crate::names::Name;

/// Of two in one phrase the earlier row counts, so `forested hills` are as slow as they can be.
const TERRAINS: [(Terrain, &str); 12] = [
    (Terrain::Mountains, "mountain mountainous peak volcano alpine crag glacier"),
    (Terrain::Swamp, "swamp swampy marsh marshland bog fen mire wetland bayou swampland saltmarsh"),
    (Terrain::Jungle, "jungle rainforest"),
    (Terrain::Forest, "forest forested wood wooded woodland tree taiga grove thicket pine"),
    (Terrain::Hills, "hill hilly foothill highland upland downs ridge moor moorland"),
    (Terrain::Desert, "desert dune sand"),
    (Terrain::Barren, "barren broken badland waste wasteland tundra rocky lava ice snow canyon"),
    (Terrain::City, "city"),
    (
        Terrain::Settled,
        "settled farm farmland village town hamlet field cultivated pasture settlement",
    ),
    (
        Terrain::Clear,
        "clear grass grassland plain meadow steppe prairie savanna savannah heath scrub scrubland open coast coastal beach",
    ),
    (Terrain::Ocean, "ocean sea bay"),
    (Terrain::River, "river lake water"),
];

fn named_in(words: &[Word]) -> Option<Terrain> {
    let row =
        TERRAINS.iter().find(|(_, names)| words.iter().any(|word| word.is_any_number_of(names)));
    row.map(|&(terrain, _)| terrain)
}

pub(super) fn terrain(
    key: &Name,
    name: &str,
    paragraphs: &[Paragraph],
    remarks: &mut Remarks,
) -> Option<Terrain> {
    let stated = paragraphs.iter().find_map(|paragraph| {
        let words = &paragraph.words;
        let place = (0..words.len()).find(|&it| {
            words[it].is("terrain biome type")
                && words::is_at(words, it + 1, ":")
                && (it == 0 || !words[it].is("type"))
        })?;
        words::sentences(&words[place + 2..]).first().copied()
    });
    if let Some(stated) = stated {
        let terrain = named_in(stated);
        if terrain.is_none() {
            let word = words::spelt(&stated[..stated.len().min(4)]);
            remarks.about(Some(key), format!("`{word}` is no terrain that hireling knows; use one such as clear, forest, hills or swamp"));
        }
        return terrain;
    }
    let first = paragraphs
        .first()
        .and_then(|it| words::sentences(&it.words).first().copied())
        .unwrap_or_default();
    // A few words alone, as in `(Forest)`, are a statement. In a sentence, they are a guess.
    let brief =
        named_in(first).filter(|_| first.len() <= 4 && !first.iter().any(|it| it.is("a an the")));
    brief.or_else(|| named_in(&words::of(name))).or_else(|| {
        let guess = named_in(first);
        let remark = match guess {
            Some(_) => "the terrain is guessed from the first sentence",
            None => "no terrain is given; add a line such as `Terrain: forest`",
        };
        remarks.about(Some(key), remark);
        guess
    })
}

/// From words such as `6-mile hexes` or `each hex is six miles across`.
pub(super) fn miles(text: &str) -> Option<u16> {
    let lines = text.lines().map(str::to_lowercase).filter(|it| it.contains("mile"));
    lines.filter(|it| it.contains("hex") || it.contains("scale")).find_map(|line| {
        let words = words::of(&line.replace(['-', '_'], " "));
        let before = words
            .windows(2)
            .filter(|pair| pair[1].is("mile miles"))
            .find_map(|pair| pair[0].number());
        let after = words
            .windows(3)
            .filter(|it| it[0].is("miles") && it[1].is(":"))
            .find_map(|it| it[2].number());
        before.or(after)?.try_into().ok().filter(|&miles| miles > 0)
    })
}
