//! The flags that every command takes for reading a map, and the reading itself.

mod rules;
mod scene;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wayfold::{IndexOptions, IslandChoice, Map, Point, Up};
use wayfold_api::Session;
use wayfold_formats::{Format, LoadOptions, Loaded, MeshRole, decode_unicode};

pub use self::scene::{ONE_STOREY, RadiusFlag, SceneFlags};
use crate::edits::Edits;
use crate::search::SearchFlags;
use crate::units::Time;
use crate::{Result, flags, sample, terminal, values};

#[derive(clap::Args)]
pub struct LoadFlags {
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    reader: ReaderFlags,
    #[command(flatten)]
    scene: SceneFlags,
}

/// What suits a scene and a finished map alike.
#[derive(clap::Args)]
#[command(next_help_heading = "Loading the map")]
pub struct CommonFlags {
    /// The axis that points up [default: the format's, or y]
    #[arg(long, value_name = "AXIS", ignore_case = true,
        value_parser = one_of([("y", Up::Y), ("z", Up::Z)]))]
    up: Option<Up>,
    /// Negate x, to go between left- and right-handed coordinates
    #[arg(long)]
    mirror_x: bool,
    /// The metres in one of the file's units, such as 0.001 for millimetres [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = values::number, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Drop all but one island and those that links join to it: the one at a point, the one with a
    /// triangle (numbered from 0), or `largest`
    #[arg(long, value_name = "WHICH", value_parser = values::island, allow_hyphen_values = true)]
    keep_island: Option<IslandChoice>,
    /// The encoding of a map that is text, such as windows-1252 or gbk [default: by its byte order
    /// mark or XML declaration, or utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Build an index at once, and on a grid one for --any-angle too [default: bake, convert, serve
    /// and a long batch get one by themselves]
    #[arg(long)]
    index: bool,
    /// Do without an index, even one that the file has
    #[arg(long, conflicts_with_all = ["index", "index_memory"])]
    no_index: bool,
    /// Build the fastest index that fits this size, such as 80MB [default: 256MB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    index_memory: Option<u64>,
}

/// What `bake` has no use for.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Loading the map")]
struct ReaderFlags {
    /// What an OBJ or glTF file holds [default: a guess]
    #[arg(long = "as", value_name = "ROLE", ignore_case = true,
        value_parser = one_of([("navmesh", MeshRole::NavMesh), ("scene", MeshRole::Scene)]))]
    treat_as: Option<MeshRole>,
    /// Join vertices and open edges that are this close [default: 0.05]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    weld: Option<f64>,
    /// Join open edges across a step up to this high [default: 0.5]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    seam_height: Option<f64>,
    /// The navmesh's triangles lie on the ground everywhere, so allow for no hills between corners
    #[arg(long)]
    exact_heights: bool,
    /// The radius that the navmesh was baked for [default: the file's, or 0]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    agent_radius: Option<f64>,
    /// The height that the navmesh was baked for [default: the file's, or 2]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    agent_height: Option<f64>,
    /// The side of a grid's cell, or of a floor plan's pixel [default: the file's, or 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    cell_size: Option<f64>,
    /// The vehicle type whose lanes to read from a LIF file
    #[arg(long, value_name = "ID")]
    vehicle_type: Option<String>,
    /// The DIMACS .co file with the positions of a .gr file's nodes
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
}

/// A command's `--radius`.
#[derive(Clone, Copy)]
pub enum Radius {
    /// It says that the file is a scene, to be baked for this radius.
    Bake(Option<f64>),
    /// It is for agents, and a file that proves to be a scene is baked for it.
    Agents(Option<f64>),
    /// Likewise for queries, and so are `--height`, `--climb` and `--slope`.
    Queries(Option<f64>),
}

/// Reads one of a few words as a value of another crate's type.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |word| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        choice.expect("clap has checked the word").1
    })
}

/// A map that is ready to search, and where it came from.
pub struct Opened {
    pub map: Map,
    /// What to call it, safe to print.
    pub name: String,
    /// The format of its file. The sample has none.
    pub format: Option<Format>,
    /// The storey that pictures show.
    pub floor: Option<f64>,
    path: PathBuf,
    load_time: Duration,
    index_time: Option<Duration>,
}

/// Whether `path` names the built-in sample. A real file of that name comes first.
pub fn is_sample(path: &Path) -> bool {
    path.as_os_str() == sample::NAME && !path.is_file()
}

impl LoadFlags {
    /// The flags for a file that is known to be a scene.
    pub fn for_scene(common: CommonFlags, scene: SceneFlags) -> Self {
        let reader = ReaderFlags { treat_as: Some(MeshRole::Scene), ..ReaderFlags::default() };
        Self { common, reader, scene }
    }

    /// Where a point of the file lies in the map.
    pub fn place(&self, point: Point) -> Point {
        let [x, y, z] = point.map(|value| value * self.common.scale.unwrap_or(1.0));
        [if self.common.mirror_x { -x } else { x }, y, z]
    }

    pub fn wants_index(&self) -> bool {
        self.common.index || self.common.index_memory.is_some()
    }

    /// Whether the flags leave it to the command to build an index.
    pub fn may_index(&self) -> bool {
        !self.wants_index() && !self.common.no_index
    }

    pub fn index_memory(&self) -> Option<u64> {
        self.common.index_memory
    }

    pub fn refuses_index(&self) -> bool {
        self.common.no_index
    }

    /// The weld distance and seam height in force.
    pub fn mesh_options(&self) -> wayfold::MeshOptions {
        let mut options = wayfold::MeshOptions::default();
        options.weld = self.reader.weld.unwrap_or(options.weld);
        options.seam_height = self.reader.seam_height.unwrap_or(options.seam_height);
        options
    }

    pub fn is_editable(&self) -> bool {
        self.scene.is_editable()
    }

    pub fn open(&self, path: &Path, radius: Radius) -> Result<Opened> {
        self.open_expecting(path, radius, false)
    }

    /// If `pieces` may be put, a scene is baked so that it takes them.
    pub fn open_expecting(&self, path: &Path, radius: Radius, pieces: bool) -> Result<Opened> {
        let mut opened = self.read(path, radius, pieces)?;
        self.index_as_told(&mut opened)?;
        Ok(opened)
    }

    /// The map as `edits` leave its pieces, and a session in the world that they make. `more_pieces` may be
    /// put later.
    pub fn open_edited(
        &self,
        path: &Path,
        radius: Radius,
        edits: &Edits,
        more_pieces: bool,
    ) -> Result<(Opened, Session)> {
        if !edits.have_pieces() {
            let opened = self.open_expecting(path, radius, more_pieces)?;
            return edits.apply(&opened.map).map(|session| (opened, session));
        }
        let mut opened = self.read(path, radius, true)?;
        let mut session = edits.apply(&opened.map)?;
        opened.map = session.world().map().clone();
        self.index_as_told(&mut opened)?;
        session.world_mut().adopt_index(&opened.map);
        Ok((opened, session))
    }

    /// A scene is baked for the agent's shape. On a map that has been, the flags that come back ask for it.
    pub fn with_shape(&self, opened: &Opened, search: &SearchFlags) -> SearchFlags {
        let (scene, mut search) = (self.load_options(Radius::Queries(None)).scene, search.clone());
        if opened.format == Some(Format::Wayfold) {
            search.shape = [scene.height, scene.climb, scene.slope];
        }
        search
    }

    fn index_as_told(&self, opened: &mut Opened) -> Result<()> {
        let CommonFlags { index, index_memory, .. } = self.common;
        if index_memory.is_some() || (index && opened.map.index().is_none()) {
            opened.build_index(index_memory)?;
        }
        Ok(())
    }

    fn read(&self, path: &Path, radius: Radius, expects_pieces: bool) -> Result<Opened> {
        let mut options = self.load_options(radius);
        options.expects_pieces = expects_pieces;
        options.is_shape_for_queries = matches!(radius, Radius::Queries(_));
        let is_sample = is_sample(path);
        let name = if is_sample {
            "the built-in sample".into()
        } else {
            terminal::printable(path.display())
        };
        let started = Instant::now();
        let Loaded { map, format, notes, .. } = if is_sample {
            read_sample(&name, &options)?
        } else {
            terminal::with_bar(
                [&format!("Reading {name}"), &format!("Baking {name}")],
                |progress| wayfold_formats::open_reporting(path, &options, progress),
            )?
        };
        for note in notes {
            terminal::say(format_args!("note: {}", flags::spell(&note)));
        }
        let format = (!is_sample).then_some(format);
        let floor = self.scene.drawn_floor();
        Ok(Opened {
            map: if self.common.no_index { map.without_index() } else { map },
            name,
            format,
            floor,
            path: path.to_owned(),
            load_time: started.elapsed(),
            index_time: None,
        })
    }

    fn load_options(&self, radius: Radius) -> LoadOptions {
        let Self { common, reader, scene } = self;
        let mut options = LoadOptions::default();
        options.up = common.up;
        options.mirror_x = common.mirror_x;
        options.scale = common.scale;
        options.keep_island = common.keep_island;
        options.encoding.clone_from(&common.encoding);
        options.treat_as = reader.treat_as;
        options.weld = reader.weld;
        options.seam_height = reader.seam_height;
        options.exact_heights = reader.exact_heights;
        options.agent_radius = reader.agent_radius;
        options.agent_height = reader.agent_height;
        options.cell_size = reader.cell_size;
        options.vehicle_type.clone_from(&reader.vehicle_type);
        options.coordinates.clone_from(&reader.coordinates);
        options.scene = scene.options();
        match radius {
            Radius::Bake(radius) => options.scene.radius = radius,
            Radius::Agents(radius) | Radius::Queries(radius) => options.query_radius = radius,
        }
        options
    }
}

fn read_sample(name: &str, options: &LoadOptions) -> Result<Loaded> {
    if options.up == Some(Up::Z) {
        return Err(format!("{name} has y up; leave out --up").into());
    }
    Ok(wayfold_formats::read(name, &sample::json(), options)?)
}

impl Opened {
    /// A heading for pictures, which have no room for folders.
    pub fn title(&self) -> String {
        match self.format.and(Path::new(&self.name).file_name()) {
            Some(file_name) => file_name.display().to_string(),
            None => "Sample house".to_owned(),
        }
    }

    /// Whether `file` is the map's own, or one that it names, such as a ROS map's image.
    pub fn comes_from(&self, file: &Path) -> bool {
        let (Ok(real), Ok(own)) = (file.canonicalize(), self.path.canonicalize()) else {
            return false;
        };
        let is_near = own.parent().is_some_and(|folder| real.starts_with(folder));
        let may_name =
            is_near && own.is_file() && matches!(self.format, Some(Format::Ros | Format::Gltf));
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let has_name = |bytes: Vec<u8>| {
            // In a code page the name cannot be looked for, and the file is better spared.
            decode_unicode("", &bytes).ok().is_none_or(|text| text.contains(&*name))
        };
        real == own || (may_name && std::fs::read(own).is_ok_and(has_name))
    }

    fn build_index(&mut self, memory: Option<u64>) -> Result<()> {
        let mut options = IndexOptions::default();
        options.memory_budget = memory.unwrap_or(options.memory_budget);
        let started = Instant::now();
        let indexed = terminal::with_bar(["Building the index"; 2], |progress| {
            self.map.with_index_reporting(&options, progress)
        });
        self.map = indexed.map_err(|error| format!("{}: {error}", self.name))?;
        self.index_time = Some(started.elapsed());
        if self.map.index().is_none() {
            let name = &self.name;
            terminal::say(format_args!("note: {name}: no index suits this map, so it has none"));
        }
        Ok(())
    }

    /// Builds the index that suits the map, unless it has one.
    pub fn index_if_it_suits(&mut self) {
        let started = Instant::now();
        self.map =
            terminal::with_bar(["Building the index"; 2], |it| self.map.with_suitable_index(it));
        self.index_time = Some(started.elapsed());
    }

    /// The lines of `--stats` that are about loading.
    pub fn say_timings(&self) {
        terminal::say(format_args!("load     {}", Time(self.load_time)));
        if let Some(time) = self.index_time {
            terminal::say(format_args!("index    {}", Time(time)));
        }
    }
}
