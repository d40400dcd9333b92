//! Other rollers' notation. It is refused, since they disagree among themselves, but ours is suggested.

use std::ops::Range;
use std::sync::LazyLock;

use super::draft::{Draft, Found, Rewrite};
use crate::dice::ParseError;

/// A whole set of dice, without its modifiers.
const SET: &str = r"\d*d(?:\d+|%|f)";
/// What goes before a modifier: the dice, and any of our own modifiers.
const AFTER_SET: &str =
    r"(?:^|[^a-z$])d(?:\d+|%|f)(?: *(?:[kd][hl]\d*|![!p]?|(?:[kdf<>=!]|ro?|min|max)[<>=]*\d+))*?";
/// What may follow a modifier that has no number.
const END: &str = r"(?:[^a-z\d<>=\[]|[kd][hl\d]|$)";

/// An input in our notation, with what its first foreign part was taken to mean.
pub(super) struct Translation {
    pub draft: Draft,
    typed: Range<usize>,
    purpose: &'static str,
}

impl Translation {
    pub fn refusal(&self) -> ParseError {
        let ours = self.draft.text().split_whitespace().collect::<Vec<_>>().join(" ");
        let message = format!("this is not hireling's notation; {}, write `{ours}`", self.purpose);
        ParseError::new(self.typed.clone(), message)
    }
}

/// Applies rules until the draft `is_valid`. With `None`, they never made it so.
pub(super) fn translate(
    mut draft: Draft,
    is_valid: impl Fn(&Draft) -> bool,
) -> Option<Translation> {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        [commands(), phrases(), modifiers(), shapes()].into_iter().flatten().collect()
    });
    let mut applied = Vec::new();
    // A modifier is found only after ours, so one that was written later may need a second pass.
    for (purpose, rule) in RULES.iter().chain(RULES.iter()) {
        let Some(typed) = draft.apply(rule) else { continue };
        applied.push((typed, *purpose));
        if is_valid(&draft) {
            let (typed, purpose) = applied.into_iter().min_by_key(|(typed, _)| typed.start)?;
            return Some(Translation { draft, typed, purpose });
        }
    }
    None
}

/// What the writer wanted, and how to rewrite it.
type Rule = (&'static str, Rewrite);

const KEEP: &str = "to keep or drop dice";
const REROLL: &str = "to reroll";
const EXPLODE: &str = "to explode";
const REPEAT: &str = "to roll it several times";
const COUNT: &str = "to count successes";
const SUM: &str = "for that sum";
const LABEL: &str = "to label it";
const DIE: &str = "for that die";

fn rule(purpose: &'static str, source: &str, template: &'static str) -> Rule {
    (purpose, Rewrite::new(source, template))
}

fn computed(purpose: &'static str, source: &str, replace: fn(&Found) -> Option<String>) -> Rule {
    (purpose, Rewrite::computed(source, replace))
}

/// A modifier: all of it is group 1, with the spaces before it.
fn modifier(purpose: &'static str, source: &str, then: &str, template: &'static str) -> Rule {
    rule(purpose, &format!("{AFTER_SET}( *{source}){then}"), template)
}

/// What other programs put before or around the dice.
fn commands() -> Vec<Rule> {
    vec![
        rule(
            "to hide a roll at the table, put `secret` first; for the dice",
            "^ *(/(?:gmroll|gmr|gr|blindroll|broll|br|selfroll|sr|w gm(?: /r)?) )",
            "",
        ),
        rule(REPEAT, r"^ *([/!](?:rr|multiroll) +(\d+) +([^#]*[^# ]))", "repeat($3, $2)"),
        rule(REPEAT, r"^ *((\d+) *\{([^{},]*)\})", "repeat($3, $2)"),
        rule(REPEAT, &format!(r"^ *((\d+) +(\d{SET}[^#]*?)) *(?:#|$)"), "repeat($3, $2)"),
        rule(
            "to multiply (`repeat(2d6, 3)` rolls several times)",
            r"(?:^|[-+]) *(\d+)\([^()]*d\d",
            "$1*",
        ),
        rule(KEEP, &format!(r"(\[? *(h|l)(?:ighest|owest) (\d+) of ({SET}) *\]?)"), "$4k$2$3"),
        rule(KEEP, r"(\[ *highest of (.+?) and ([^\]]+)\])", "max($2, $3)"),
        rule(KEEP, r"(\[ *lowest of (.+?) and ([^\]]+)\])", "min($2, $3)"),
        rule(KEEP, r"\b2d20( *adv(?:antage)?)", "kh1"),
        rule(KEEP, r"\b2d20( *dis(?:advantage)?)", "kl1"),
        rule(KEEP, &format!("^ *(1@({SET}))"), "$2kh1"),
        rule(KEEP, &format!(r"^ *((?:best|top) (\d+) of ({SET}))"), "$3kh$2"),
        rule(EXPLODE, &format!(r"(\[ *explode ({SET}) *\])"), "$2!"),
        rule(COUNT, &format!(r"(\[ *count \{{?(\d+)\}}? in ({SET}) *\])"), "$3=$2"),
        rule("for advantage or disadvantage", r"^ *((adv|dis)[a-z]* +(1?d\d+))", "$3 $2"),
        rule(
            "for the better of two",
            r"^ *(([^#]*?),? +(?:with )?adv(?:antage)?) *$",
            "{$2, $2}kh1",
        ),
        rule(
            "for the worse of two",
            r"^ *(([^#]*?),? +(?:with )?dis(?:advantage)?) *$",
            "{$2, $2}kl1",
        ),
        rule(LABEL, r"^ *(\(([a-z]{3}[a-z ]*)\) *([^#]*\d))$", "$3 # $2"),
        rule("for an attack roll", r"^ *([-+]\d+) +to hit", "d20$1"),
    ]
}

/// Dice in words.
fn phrases() -> Vec<Rule> {
    const SELECT: &str = r"[\d!f%s](,? *\(?(?:and )?(drop|discard|remove|ignore|keep|take)(?:p?ing)? (?:the )?(\d+ |one |two |three )?(high|best|top|low|worst)(?:est|er)?(?: (\d+|one|two|three))?(?: dice| die| rolls?)?\)?)";
    vec![
        computed(KEEP, SELECT, |found| {
            let is = |group, words: &[&str]| words.contains(&&*found.group(group).to_lowercase());
            let action = if is(2, &["keep", "take"]) { 'k' } else { 'd' };
            let end = if is(4, &["low", "worst"]) { 'l' } else { 'h' };
            let count = found.fill("$3$5").to_lowercase();
            let count = match count.trim() {
                "" | "one" => "1",
                "two" => "2",
                "three" => "3",
                digits => digits,
            };
            Some(format!("{action}{end}{count}"))
        }),
        rule(KEEP, r"[\d!](,? *(?:keep|best|top|highest) *(\d+))", "kh$2"),
        rule(KEEP, r"[\d!](,? *(?:worst|lowest) *(\d+))", "kl$2"),
        rule(KEEP, r"[\d!](,? *drop *(\d+))", "dl$2"),
        rule(REROLL, r"\d(,? *re-?roll(?:ing)? (?:1'?s?|ones) (?:and|or) (?:2'?s?|twos))", "r<=2"),
        rule(REROLL, r"\d(,? *re-?roll(?:ing)? (\d+)'?s? once)", "ro$2"),
        rule(REROLL, r"\d(,? *re-?roll(?:ing)? (\d+)'?s?)", "r$2"),
        rule(REROLL, r"\d(,? *re-?roll(?:ing)? ones)", "r1"),
        rule(EXPLODE, r"\d(,? *explod(?:ing|es|e) (?:on )?(\d+)s?)", "!$2"),
        rule(EXPLODE, r"\d(,? *(?:explod(?:ing|es|e)|open[- ]ended))", "!"),
        rule(SUM, r"( plus )[\d(d]", " + "),
        rule(SUM, r"( minus )[\d(d]", " - "),
        rule(SUM, r"( (?:times|multiplied by) )[\d(]", " × "),
        rule(SUM, r"^ *(([^#]*[-+][^#]*) divided by )\d", "($2) / "),
        rule(SUM, r"( divided by )\d", " / "),
        rule(REPEAT, r"^ *(([^#]*?),? (\d+) times) *$", "repeat($2, $3)"),
        rule(REPEAT, r"^ *(([^#]*?),? (?:six times|in order|down the line)) *$", "repeat($2, 6)"),
        rule(REPEAT, r"^ *(([^#]*?),? twice) *$", "repeat($2, 2)"),
        rule(
            "for a least total",
            r"^ *(([^#(]*?),? *(?:\(min|\(?minimum)\.? (?:of )?(\d+)\)?) *$",
            "max($3, $2)",
        ),
        rule("for that chance", r"^ *((\d+)[- ]in[- ](\d+))", "1d$3<=$2"),
        rule("for that chance", r"^ *((\d+) percent)", "d%<=$2"),
    ]
}

fn modifiers() -> Vec<Rule> {
    const TEST: &str = r"((?:[<>]=?|=)?\d+)";
    let tested = |letters: &str| format!("(?:{letters}) ?{TEST}");
    vec![
        modifier(KEEP, "- *l", END, "dl1"),
        modifier(KEEP, "- *h", END, "dh1"),
        modifier(KEEP, r"p(l|h)(\d+)", "", "d$2$3"),
        modifier(KEEP, r"(?:h|b|kb)(\d+)", "", "kh$2"),
        modifier(KEEP, r"(?:l|w|kw)(\d+)", "", "kl$2"),
        modifier(KEEP, "h", END, "kh1"),
        modifier(KEEP, "l", END, "kl1"),
        modifier(KEEP, r"[dp]<(\d+)", "", "f[>=$2]"),
        modifier(KEEP, r"[dp]>(\d+)", "", "f[<=$2]"),
        modifier(KEEP, r"p(\d+)", "", "f[!=$2]"),
        modifier(REROLL, r"r(\d+)r(\d+)r(\d+)", "", "r[$2|$3|$4]"),
        modifier(REROLL, r"r(\d+)r(\d+)", "", "r[$2|$3]"),
        modifier(REROLL, &tested("rr"), "", "r$2"),
        modifier(REROLL, r"ir(\d+)", "", "r<=$2"),
        modifier(REROLL, "(r|ro)r?", " *(?:[-+*/#]|[kd][hl\\d]|$)", "$21"),
        modifier(EXPLODE, &tested("ra|xo"), "", "!$2(1)"),
        modifier(EXPLODE, "xo", END, "!(1)"),
        modifier(EXPLODE, &tested("ie|e"), "", "!$2"),
        modifier(EXPLODE, r"x((?:[<>]=?|=)\d+)", "", "!$2"),
        modifier(EXPLODE, "(?:ie|e|!i)", END, "!"),
        modifier(EXPLODE, "x", " *(?:[-+#]|k|cs|$)", "!"),
        modifier("to set a floor for each die", r"mi(\d+)", "", "min$2"),
        modifier("to set a ceiling for each die", r"ma(\d+)", "", "max$2"),
        modifier(COUNT, r"(?:t|tn)(\d+)", "", ">=$2"),
        modifier(COUNT, r"=>(\d+)", "", ">=$2"),
        modifier(COUNT, r"=<(\d+)", "", "<=$2"),
        modifier(COUNT, r"== *(\d+)", "", "=$2"),
        modifier(COUNT, r"≥ *(\d+)", "", ">=$2"),
        modifier(COUNT, r"≤ *(\d+)", "", "<=$2"),
        modifier(COUNT, "even", END, "c[%2=0]"),
        modifier(COUNT, "odd", END, "c[%2=1]"),
        modifier(COUNT, &format!("cs{TEST}df{TEST}"), "", "c[$2]f$3"),
        modifier("for the margin of success", r"ms[>=]*(\d+)", "", "-$2"),
        modifier("to count sets of equal dice", "mt?", END, "o"),
    ]
}

/// Dice, groups and sums of other shapes.
fn shapes() -> Vec<Rule> {
    vec![
        computed(
            "to keep from the dice that explosions add too",
            r"^ *((\d*)d(\d+![<>=\d]*) *(k[hl]?)(\d+)([^;#]*))",
            |found| {
                let too_many = found.number(5)? > found.number(2).unwrap_or(1);
                too_many.then(|| found.fill("$2d$3; @1$4$5$6"))
            },
        ),
        rule(
            "to keep from several sets",
            &format!(r"^ *([({{] *({SET}!?) *\+ *({SET}!?) *[)}}])[kd][hl\d]"),
            "$2; $3; m[1,2]",
        ),
        rule(KEEP, &format!(r"([({{] *({SET}!?) *[)}}])(?:k|d[hl])"), "$2"),
        rule(
            "to choose among totals",
            r"(?:^|[-+*]) *([(\[]([^()\[\]]*d\d[^()\[\]]*,[^()\[\]]*)[)\]])",
            "{$2}",
        ),
        computed("to roll the number of dice", r"^ *((\d*)d(\d+)d(4|6|8|10|12|20))\b", |found| {
            let too_many = found.number(4)? >= found.number(2).unwrap_or(1);
            too_many.then(|| found.fill("($2d$3)d$4"))
        }),
        rule(
            "to add them (`;` keeps them apart)",
            r"\d( +| and | & )(?:\d+d\d|d(?:[468]|[12]\d+)\b)",
            "+",
        ),
        rule("to add it", &format!(r"{SET}( +)\d+ *$"), "+"),
        computed(DIE, r"^ *((\d+)k(\d+))", |found| {
            let keeps = found.number(3)? <= found.number(2)?;
            Some(found.fill(if keeps { "$2d10!!kh$3" } else { "$2d$3" }))
        }),
        rule("for six-sided dice", r"(?:^|[-+]) *\d+(d) *(?:[-+×*]|$)", "d6"),
        rule("for a coin", r"\b\d*(dc)(?: *$|[-+])", "d2"),
        rule(DIE, r"(d[{\[](-?\d+) *(?:\.\.|:) *(-?\d+)\})", "d[$2..$3]"),
        computed(DIE, r"d(\[_*\])", |found| {
            let (lowest, highest) = found.group(1).split_once([',', '-', ':'])?;
            Some(format!("{lowest}..{}", highest.trim_start()))
        }),
        computed("for that range", r"^ *((\d+) *(?:-|to) *(\d+))(?: +[a-z]{2}| *$)", dice_of_range),
        computed(DIE, r"d(\{([-\d, ]+)\})", |found| {
            let faces = found.group(2).split(',').map(|face| face.trim().parse::<i32>().ok());
            let faces: Vec<_> = faces.collect::<Option<_>>()?;
            let is_a_run = faces.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            is_a_run.then_some(format!("[{}..{}]", faces.first()?, faces.last()?))
        }),
        rule(
            "give the number of dice; for level 5",
            r"^ *(1?(d\d+) */ *(?:level|lvl|hd))\b",
            "5$2",
        ),
        rule(
            "give the number, or a macro such as `$str`; for 3",
            r"[\d)] *[-+*×] *([@?]\{[^{}]*\}|@[a-z][\w.]*|(?:str|dex|con|int|wis|cha|prof|mod|level|lvl|pb)[a-z_]*\b)",
            "3",
        ),
        rule("for half a die", r"(½ *(d\d+))", "ceil($2/2)"),
        rule("for a power", r"(\*\*)", "^"),
        rule(SUM, r"[-+*(] *(\+)", ""),
        rule("without the printed average", r"d\d+(?: *[-+] *\d+)?( *\(\d+\)) *$", ""),
        rule(LABEL, r"[\d)]( *[:,\\—] *| +! *)[a-z]{3}", " "),
        rule(LABEL, r"\d( +)an? [a-z]{3}", " # "),
        rule(LABEL, r"d\d+( */ *)[a-z]{3}", " # per "),
        computed(LABEL, r#"[\d)]( +"(_*)") *$"#, |found| Some(found.fill(" # $2"))),
        rule(LABEL, r"^ *(([a-z]{3}[a-z ]*):? +(\d*d\d[-+*/\dd ]*))$", "$3 # $2"),
        rule(LABEL, r"^ *\d+( +)[a-z]{2}[a-z ]*$", " # "),
    ]
}

/// The dice that old books mean by a range such as `2-12`. Its ends are groups 2 and 3.
pub(in crate::dice) fn dice_of_range(found: &Found) -> Option<String> {
    let lowest = found.number(2)?;
    let highest = found.number(3).filter(|&highest| highest > lowest)?;
    let span = highest - lowest;
    let is_common = |sides: &u32| [3, 4, 6, 8, 10, 12, 20, 100].contains(sides);
    let sides = |count: u32| span.is_multiple_of(count).then(|| (span / count).saturating_add(1));
    // Dice alone are likelier than dice with a bonus.
    let counts = [lowest].into_iter().chain(1..lowest.min(10));
    let dice = counts.filter_map(|count| Some((count, sides(count).filter(is_common)?))).next();
    Some(match dice {
        Some((count, sides)) if count == lowest => format!("{count}d{sides}"),
        Some((count, sides)) => format!("{count}d{sides}+{}", lowest - count),
        None => format!("d[{lowest}..{highest}]"),
    })
}
