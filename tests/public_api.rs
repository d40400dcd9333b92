//! The first release's public items, as a program would name them. If this stops compiling, so does such a program:
//! add to it, but never change a line.
#![expect(clippy::type_complexity, reason = "the types are what is being pinned")]

use std::error::Error;
use std::fmt::Display;
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::time::SystemTime;

use hireling::campaign::{Campaign, Setup};
use hireling::dice::{
    self, Definition, Definitions, Dialect, Expression, Formula, FormulaError, Kind, Limits, Mark,
    Options, Output, ParseError, Roll, RollError, RolledDie, Rounding,
};
use hireling::language::{self, CommandError, Outcome};
use hireling::odds::{Odds, OddsError};
use hireling::random::{Die, DrawError, Engine, Face, Seed, SeedError, Source, Stream, TypedFaces};
use hireling::rules::{Critical, Edge, Flag, FlagError, Ruleset, Setting, System, knave};
use hireling::store::{self, Session, SessionError, StoreError};
use hireling::tables::{self, Chance, Draw, How, Part, ReadError, Row, Table};

macro_rules! pin {
    ($($item:expr => $signature:ty;)+) => { $(const _: $signature = $item;)+ };
}

#[rustfmt::skip]
pin! {
    Seed::new => fn(u128) -> Seed;
    Seed::get => fn(Seed) -> u128;
    Seed::from_str => fn(&str) -> Result<Seed, SeedError>;
    Engine::name => fn(Engine) -> &'static str;
    [Engine::Xoshiro, Engine::Pcg64] => [Engine; 2];
    Stream::new => fn(Seed, Engine, &str) -> Stream;
    Stream::position => fn(&Stream) -> u64;
    Stream::skip => fn(&mut Stream, u64);
    Stream::draw => fn(&mut Stream, Die) -> Result<Face, DrawError>;
    [Die::FUDGE, Die::SPARSE_FUDGE] => [Die; 2];
    Die::sided => fn(u32) -> Option<Die>;
    Die::range => fn(i64, i64) -> Option<Die>;
    Die::sides => fn(Die) -> NonZeroU64;
    [Die::lowest, Die::highest] => [fn(Die) -> i64; 2];
    Die::value_of_side => fn(Die, u64) -> i64;
    [Face::drawn, Face::typed] => [fn(i64) -> Face; 2];
    |face| (face.value, face.typed) => fn(Face) -> (i64, bool);
    |faces| faces.spare().collect() => fn(TypedFaces) -> Vec<i64>;
    |die| [DrawError::Exhausted { die }, DrawError::NoSuchFace { die, face: 0, index: 0 }] => fn(Die) -> [DrawError; 2];

    Expression::parse_with => fn(&str, &Options) -> Result<Expression, ParseError>;
    Expression::roll => fn(&Expression, &mut Stream) -> Result<Roll, RollError>;
    Expression::roll_as => fn(&Expression, Kind, &mut Stream) -> Result<Roll, RollError>;
    dice::scores => fn(&mut Stream) -> Result<Roll, RollError>;
    dice::duality => fn(i64, &mut Stream) -> Result<Roll, RollError>;
    [Kind::Plain, Kind::Advantage, Kind::Disadvantage, Kind::Critical] => [Kind; 4];
    [Dialect::Pool, Dialect::Bx, Dialect::Fifth, Dialect::Knave] => [Dialect; 4];
    Dialect::name => fn(Dialect) -> &'static str;
    { use Rounding::*; [Down, Up, TowardZero, AwayFromZero, HalfAwayFromZero, HalfTowardZero, HalfEven, HalfOdd] } => [Rounding; 8];
    Rounding::name => fn(Rounding) -> &'static str;
    Options::dialect => fn(Options, Dialect) -> Options;
    Options::rounding => fn(Options, Rounding) -> Options;
    Options::limits => fn(Options, Limits) -> Options;
    Options::definitions => fn(Options, Definitions) -> Options;
    |most| [most.characters, most.instructions, most.nesting, most.number, most.dice, most.sides] => fn(Limits) -> [u64; 6];
    |most| [most.explosions, most.rerolls, most.repetitions, most.text, most.steps, most.knave_dice] => fn(Limits) -> [u64; 6];
    Definition::parse_macro => fn(&str, &str, &Definitions) -> Result<Definition, ParseError>;
    Definition::parse_die => fn(&str, &str) -> Result<Definition, ParseError>;
    Definition::name => fn(&Definition) -> &str;
    Definitions::insert => fn(&mut Definitions, Definition) -> Option<Definition>;
    Definitions::remove => fn(&mut Definitions, &str) -> Option<Definition>;
    Definitions::get => for<'a> fn(&'a Definitions, &str) -> Option<&'a Definition>;
    Definitions::is_empty => fn(&Definitions) -> bool;
    |known| known.iter().collect() => fn(&Definitions) -> Vec<&Definition>;
    Formula::new => fn(u32, u32, i32, u32) -> Result<Formula, FormulaError>;
    [Formula::count, Formula::sides, Formula::multiplier] => [fn(Formula) -> u32; 3];
    Formula::modifier => fn(Formula) -> i32;
    [Formula::min, Formula::max] => [fn(Formula) -> i64; 2];
    { use FormulaError::*; [Count, Sides, Modifier, Multiplier] } => [FormulaError; 4];
    Roll::canonical => fn(&Roll) -> &str;
    Roll::total => fn(&Roll) -> Option<i64>;
    Roll::outputs => fn(&Roll) -> Vec<Output>;
    |roll| roll.dice().collect() => fn(&Roll) -> Vec<&RolledDie>;
    |text| Output::List(vec![Output::Number(1), Output::Text(text)]) => fn(String) -> Output;
    Output::number => fn(&Output) -> Option<i64>;
    [RolledDie::value, RolledDie::face] => [fn(&RolledDie) -> i64; 2];
    RolledDie::is_kept => fn(&RolledDie) -> bool;
    RolledDie::is => fn(&RolledDie, Mark) -> bool;
    RolledDie::rolls => fn(&RolledDie) -> &[RolledDie];
    [RolledDie::look, RolledDie::id, RolledDie::label] => [fn(&RolledDie) -> Option<&str>; 3];
    { use Mark::*; [Typed, FromReroll, FromExplosion, Dropped, Rerolled, Exploded, Success, Failure, CriticalSuccess, CriticalFailure] } => [Mark; 10];
    ParseError::span => fn(&ParseError) -> Range<usize>;
    RollError::draw_error => fn(&RollError) -> Option<&DrawError>;

    Odds::of => fn(&Expression, Kind) -> Result<Odds, OddsError>;
    Odds::is_exact => fn(&Odds) -> bool;
    Odds::samples => fn(&Odds) -> Option<u64>;
    [Odds::margin, Odds::mean, Odds::deviation] => [fn(&Odds) -> f64; 3];
    [Odds::exactly, Odds::at_least, Odds::at_most] => [fn(&Odds, i64) -> f64; 3];
    Odds::percentile => fn(&Odds, f64) -> i64;
    |odds| odds.outcomes().rev().collect() => fn(&Odds) -> Vec<(i64, f64)>;

    tables::read => fn(&str, &str) -> Result<Vec<Table>, ReadError>;
    Table::roll => fn(&Table, How, &[&Table], &mut dyn Source) -> Result<Draw, tables::RollError>;
    Table::name => fn(&Table) -> &str;
    Table::dice => fn(&Table) -> String;
    Table::columns => fn(&Table) -> &[String];
    Table::rows => fn(&Table) -> &[Row];
    Table::chances => fn(&Table) -> Vec<Chance>;
    [Row::min, Row::max] => [fn(&Row) -> i64; 2];
    Row::texts => fn(&Row) -> &[String];
    |chance| (chance.ways, chance.out_of, chance.probability()) => fn(Chance) -> (u64, u64, f64);
    |how| how.modifier(1_i64).each_column().column("Sign") => fn(How) -> How;
    Draw::text => fn(&Draw) -> String;
    Draw::parts => fn(&Draw) -> Vec<Part>;
    Draw::reroll => fn(&Draw, usize, &[&Table], &mut dyn Source) -> Result<Draw, tables::RollError>;
    |part| [part.label, part.text] => fn(Part) -> [String; 2];
    ReadError::line => fn(&ReadError) -> usize;
    tables::RollError::draw_error => fn(&tables::RollError) -> Option<&DrawError>;

    [System::Bx, System::Knave, System::Fifth] => [System; 3];
    System::flags => fn(System) -> &'static [Flag];
    { use Flag::*; [HpRerollAtFirstLevel, Encumbrance, VariableWeaponDamage, IndividualInitiative, Thac0Arithmetic, WeaponReload, Hd5CountsAsMagical] } => [Flag; 7];
    { use Flag::*; [MagicItemDeathSave, XpAwardTiming, DeprivationPenalties, AoeFriendlyFire, FormationWidthLimit, DeathTable, GearQuality] } => [Flag; 7];
    { use Setting::*; [On, Off, Ignored, Basic, Detailed, OnReturn, Immediate] } => [Setting; 7];
    Flag::from_str => fn(&str) -> Result<Flag, FlagError>;
    Flag::settings => fn(Flag) -> &'static [Setting];
    Flag::default_setting => fn(Flag) -> Setting;
    Flag::parse_setting => fn(Flag, &str) -> Result<Setting, FlagError>;
    FlagError::UnknownFlag => fn(String) -> FlagError;
    FlagError::UnknownSetting => fn(Flag, String) -> FlagError;
    Ruleset::get => fn(&Ruleset, Flag) -> Setting;
    Ruleset::is_on => fn(&Ruleset, Flag) -> bool;
    Ruleset::with => fn(Ruleset, Flag, Setting) -> Result<Ruleset, FlagError>;
    [Edge::None, Edge::Advantage, Edge::Disadvantage] => [Edge; 3];
    Edge::of => fn(bool, bool) -> Edge;
    [Critical::Success, Critical::Failure] => [Critical; 2];
    knave::USUAL_TARGET => i32;
    knave::defence => fn(i32) -> i32;
    [knave::saving_throw, knave::opposed_save] => [fn(i32, i32, Edge, &mut dyn Source) -> Result<knave::Save, DrawError>; 2];
    |save| (save.success, save.critical, save.dice, save.total) => fn(knave::Save) -> (bool, Option<Critical>, Vec<i32>, i32);

    |seed| Setup::new("Abbey", seed) => fn(Seed) -> Setup;
    |it| (it.name, it.system, it.seed, it.engine, it.ruleset, it.rules_locked) => fn(Setup) -> (String, System, Seed, Engine, Ruleset, bool);
    Campaign::new => fn(Setup) -> Campaign;
    Campaign::setup => fn(&Campaign) -> &Setup;
    Campaign::ruleset => fn(&Campaign) -> Ruleset;
    Campaign::entries => fn(&Campaign) -> u64;
    language::run => fn(&mut Campaign, &str, SystemTime) -> Result<Outcome, CommandError>;
    |it| (it.entry, it.text, it.success) => fn(Outcome) -> (Option<u64>, String, Option<bool>);
    CommandError::span => fn(&CommandError) -> Option<Range<usize>>;

    store::create => fn(&Path, Setup) -> Result<(), StoreError>;
    store::read => fn(&Path) -> Result<Campaign, StoreError>;
    Session::open => fn(&Path) -> Result<Session, StoreError>;
    Session::campaign => fn(&Session) -> &Campaign;
    Session::notices => fn(&Session) -> &[String];
    Session::run => fn(&mut Session, &str) -> Result<Outcome, SessionError>;
    Session::close => fn(Session) -> Result<(), StoreError>;
    SessionError::Command => fn(CommandError) -> SessionError;
    SessionError::Store => fn(StoreError) -> SessionError;
    SessionError::span => fn(&SessionError) -> Option<Range<usize>>;
}

const fn errors<E: Error + Send + Sync + 'static>() {}
const fn shared<T: Clone + Send + Sync>() {}
const fn text<T: Display + FromStr>() {}

pin! {
    [errors::<ParseError>, errors::<RollError>, errors::<OddsError>, errors::<DrawError>, errors::<ReadError>] => [fn(); 5];
    [errors::<FlagError>, errors::<CommandError>, errors::<StoreError>, errors::<SessionError>] => [fn(); 4];
    [shared::<Expression>, shared::<Roll>, shared::<Odds>, shared::<Table>, shared::<Campaign>] => [fn(); 5];
    [text::<Expression>, text::<Formula>, text::<Seed>] => [fn(); 3];
}

/// One method is all that a program's own dice need.
struct Loaded;

impl Source for Loaded {
    fn draw(&mut self, die: Die) -> Result<Face, DrawError> {
        Ok(Face::drawn(die.highest()))
    }
}

#[test]
fn a_program_can_bring_its_own_dice() -> Result<(), Box<dyn Error>> {
    assert_eq!("3d6+1".parse::<Expression>()?.roll(&mut Loaded)?.total(), Some(19));
    Ok(())
}
