//! The locations and blocks of a plant model, which refer to its points and paths by name.

use std::collections::HashMap;

use wayfold::Block;

use super::super::builder::Builder;
use super::super::words::composed;
use super::super::xml::Element;
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;

#[derive(Default)]
pub(super) struct Resources {
    /// The two nodes of each path, by its name.
    paths: HashMap<String, [u32; 2]>,
    /// The nodes that each location links to, by its name.
    links: HashMap<String, Vec<u32>>,
}

impl Resources {
    pub(super) fn add_path(&mut self, path: Element, ends: [u32; 2]) {
        self.paths.extend(path.get(&["name"]).map(|name| (composed(name).into_owned(), ends)));
    }

    /// Once all points and paths are known.
    pub(super) fn read(
        mut self,
        model: Element,
        builder: &mut Builder,
        notes: &mut Notes,
    ) -> Result<(), Fault> {
        for location in model.children("location") {
            self.location(location, builder).map_err(|fault| location.place(fault))?;
        }
        for block in model.children("block") {
            builder.add_block(self.block(block, builder)?);
        }
        let is_lenient =
            |block: &Element| block.get(&["type"]).is_some_and(|it| it != "SINGLE_VEHICLE_ONLY");
        if let count @ 1.. = model.children("block").filter(is_lenient).count() {
            let blocks = counted(count, "block");
            notes.push(format!(
                "fleets keep {blocks} of the type SAME_DIRECTION_ONLY to one vehicle at a time"
            ));
        }
        Ok(())
    }

    fn location(&mut self, location: Element, builder: &mut Builder) -> Result<(), Fault> {
        let name = location.require(&["name"])?;
        let node = |link: Element| {
            let point = link.require(&["point"])?;
            let unknown =
                || format!("a link leads to the point {}, which is not listed", quoted(point));
            builder.find(point).ok_or_else(|| Fault::new(unknown()))
        };
        let nodes = location.children("link").map(node).collect::<Result<Vec<_>, _>>()?;
        self.links.insert(composed(name).into_owned(), nodes.clone());
        builder.add_location(name, nodes)
    }

    /// A vehicle that serves a location stands on one of its points, so those take its place.
    fn block(&self, element: Element, builder: &Builder) -> Result<Block, Fault> {
        let mut block = Block::default();
        for member in element.children("member") {
            let name = composed(member.require(&["name"]).map_err(|fault| member.place(fault))?);
            match (builder.find(&name), self.paths.get(&*name), self.links.get(&*name)) {
                (Some(node), ..) => block.nodes.push(node),
                (_, Some(&ends), _) => block.lanes.push(ends),
                (.., Some(nodes)) => block.nodes.extend(nodes),
                _ => {
                    let name = quoted(&name);
                    let cause = format!("the block's member {name} is no point, path or location");
                    return Err(member.place(Fault::new(cause)));
                }
            }
        }
        Ok(block)
    }
}
