//! The form for a new campaign.

use std::path::PathBuf;

use crate::campaign::Setup;
use crate::names::fold;
use crate::narration::flags;
use crate::rules::own::OwnGame;
use crate::rules::{Flag, System};
use crate::store;
use crate::store::home::{Home, Listed};
use crate::store::presets::{self, Preset};
use crate::tui::widgets::{Form, FormRow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Name,
    System,
    File,
    Preset,
    Seed,
    Flag(Flag),
    Locked,
}

pub(super) struct NewCampaign {
    pub form: Form<Row>,
    default_name: String,
    presets: Vec<Preset>,
}

const FROM_A_FILE: &str = "your own file";
const NO_PRESET: &str = "none";

impl NewCampaign {
    pub fn new(existing: &[Listed], home: &Home) -> Self {
        let names = (1..).map(|number| format!("Campaign {number}"));
        let mut free =
            names.filter(|name| existing.iter().all(|save| fold(&save.name) != fold(name)));
        let default_name = free.next().unwrap_or_default();
        let mut new =
            Self { form: Form::new(Vec::new()), default_name, presets: presets::all(home).0 };
        new.change(|_| {});
        new
    }

    fn system(&self) -> System {
        System::BUILT_IN.get(self.form.chosen(&Row::System)).copied().unwrap_or(System::Own)
    }

    fn preset(&self) -> Option<&Preset> {
        let suited = self.presets.iter().filter(|preset| preset.suits(self.system().game()));
        suited.into_iter().find(|preset| *preset.name == *self.form.value(&Row::Preset))
    }

    /// The rules on offer follow the system.
    pub fn change(&mut self, change: impl FnOnce(&mut Form<Row>)) {
        let before = self.system();
        change(&mut self.form);
        // The preset of one system is no choice for the next, so its row begins afresh.
        if self.system() != before {
            self.form.rebuild(self.rows().into_iter().take(3).collect());
        }
        for _ in 0..2 {
            self.form.rebuild(self.rows());
        }
    }

    pub fn create(&mut self, home: &Home) -> Result<PathBuf, String> {
        let seed = match self.form.value(&Row::Seed) {
            "" => store::fresh_seed().map_err(|error| error.to_string()),
            typed => {
                typed.parse().map_err(|error| format!("{error}; leave it empty for a random one"))
            }
        };
        let name = Some(self.form.value(&Row::Name))
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.default_name)
            .to_owned();
        let mut setup = Setup::new(&name, seed.inspect_err(|_| self.form.select(&Row::Seed))?);
        setup.system = self.system();
        setup.rules_locked = self.form.chosen(&Row::Locked) == 1;
        if setup.system == System::Own {
            let file = match self.form.value(&Row::System) {
                FROM_A_FILE => store::home::expand_tilde(self.form.value(&Row::File)),
                shipped => shipped.to_lowercase().into(),
            };
            setup = setup
                .playing(store::game::read(&file).inspect_err(|_| self.form.select(&Row::File))?);
        }
        if let Some(preset) = self.preset() {
            setup.ruleset = preset.ruleset(setup.system.game())?;
        }
        for &flag in setup.system.flags().iter().filter(|_| self.preset().is_none()) {
            let setting = flag.settings()[self.form.chosen(&Row::Flag(flag))];
            setup.ruleset = setup.ruleset.with(flag, setting).map_err(|error| error.to_string())?;
        }
        let created = home.named(&name).and_then(|path| store::create(&path, setup).map(|()| path));
        created.inspect_err(|_| self.form.select(&Row::Name)).map_err(|error| error.to_string())
    }

    fn rows(&self) -> Vec<FormRow<Row>> {
        let system = self.system();
        let mut titles: Vec<_> =
            System::BUILT_IN.map(|system| system.game().title().to_owned()).into();
        titles.extend(OwnGame::shipped_names().map(|name| name[..1].to_uppercase() + &name[1..]));
        titles.push(FROM_A_FILE.into());
        let mut rows = vec![
            FormRow::text(Row::Name, "Name", &self.default_name)
                .about("`Enter` starts now. The rules below can be changed in play too."),
            FormRow::choice(Row::System, "System", titles).about(
                "Each brings its rules and its library. The last is a game that you have written.",
            ),
            FormRow::text(Row::Seed, "Seed", "random")
                .about("The same seed and the same commands roll the same dice."),
        ];
        if self.form.value(&Row::System) == FROM_A_FILE {
            rows.insert(
                2,
                FormRow::text(Row::File, "File", "").about("The path of a game's RON file."),
            );
        }
        let suited: Vec<_> =
            self.presets.iter().filter(|preset| preset.suits(system.game())).collect();
        if !suited.is_empty() {
            let mut options: Vec<_> = suited.iter().map(|preset| &*preset.name).collect();
            options
                .insert(usize::from(suited.first().is_some_and(|first| first.is_usual)), NO_PRESET);
            let about = self.preset().map_or(
                "A named set of rules, in place of those below. `preset NAME` keeps your own.",
                |it| &it.about,
            );
            rows.push(FormRow::choice(Row::Preset, "Preset", options).about(about));
        }
        for &flag in system.flags().iter().filter(|_| self.preset().is_none()) {
            let text = flags::of(flag);
            rows.push(
                FormRow::choice(Row::Flag(flag), text.title, flag.settings())
                    .about(text.effect)
                    .about(&flags::standing(flag)),
            );
        }
        if !system.flags().is_empty() {
            rows.push(
                FormRow::choice(Row::Locked, "Lock these rules", ["no", "yes"])
                    .about("Locked rules can never be changed."),
            );
        }
        rows
    }
}
