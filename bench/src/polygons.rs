//! Convex polygons as the other engines get them. None of Wayfold's code has a part in this, so
//! that no change to Wayfold can move their figures.

use std::collections::HashMap;

/// A mesh with Y up. Faces are convex and anticlockwise in (x, z).
#[derive(Clone, Default)]
pub struct Polygons {
    pub vertices: Vec<[f32; 3]>,
    pub faces: Vec<Vec<u32>>,
}

impl Polygons {
    /// Takes faces that are wound either way.
    pub fn new(vertices: Vec<[f32; 3]>, faces: Vec<Vec<u32>>) -> Self {
        let mut mesh = Self { vertices, faces: Vec::new() };
        for mut face in faces {
            if mesh.ground(&face) < 0.0 {
                face.reverse();
            }
            mesh.faces.push(face);
        }
        mesh
    }

    /// Makes one vertex of all that have the same position.
    pub fn welded(mut self) -> Self {
        let mut vertices = Vec::new();
        let mut numbers = HashMap::new();
        for corner in self.faces.iter_mut().flatten() {
            let position = self.vertices[*corner as usize];
            // Adding zero turns a negative zero positive.
            let key = position.map(|value| (value + 0.0).to_bits());
            *corner = *numbers.entry(key).or_insert_with(|| {
                vertices.push(position);
                vertices.len() as u32 - 1
            });
        }
        Self { vertices, faces: self.faces }
    }

    /// Cuts larger faces into few of at most `most_corners`, then merges all that still fit.
    pub fn limited(mut self, most_corners: usize) -> Self {
        for mut face in std::mem::take(&mut self.faces) {
            while face.len() > most_corners {
                let piece = self.cut_piece(&mut face, most_corners);
                self.faces.push(piece);
            }
            self.faces.push(face);
        }
        self.merged(most_corners)
    }

    /// Merges neighbours while they stay convex and within `most_corners`. The longest shared edge
    /// goes first, which is the rule of Recast's own mesh builder.
    pub fn merged(mut self, most_corners: usize) -> Self {
        let mut owners = self.edge_owners();
        let mut edges: Vec<_> = owners.keys().copied().filter(|(from, to)| from < to).collect();
        edges.sort_by(|&a, &b| self.length(b).total_cmp(&self.length(a)).then(a.cmp(&b)));
        for (from, to) in edges {
            let (Some(&left), Some(&right)) = (owners.get(&(from, to)), owners.get(&(to, from)))
            else {
                continue;
            };
            let union: Vec<u32> = outline_from(&self.faces[left], to)
                .chain(outline_from(&self.faces[right], from))
                .collect();
            if left != right && union.len() <= most_corners && self.is_convex(&union) {
                owners.extend(edges_of(&union).map(|edge| (edge, left)));
                self.faces[left] = union;
                self.faces[right].clear();
            }
        }
        self.faces.retain(|face| !face.is_empty());
        self
    }

    /// For each face and corner, the face across the edge to the next corner.
    pub fn neighbours(&self) -> Vec<Vec<Option<usize>>> {
        let owners = self.edge_owners();
        let across = |(from, to)| owners.get(&(to, from)).copied();
        self.faces.iter().map(|face| edges_of(face).map(across).collect()).collect()
    }

    /// The faces of each connected part, the part with the most ground first.
    pub fn islands(&self) -> Vec<Vec<usize>> {
        let neighbours = self.neighbours();
        let mut seen = vec![false; self.faces.len()];
        let mut islands = Vec::new();
        for seed in 0..self.faces.len() {
            let (mut island, mut open) = (Vec::new(), vec![seed]);
            while let Some(face) = open.pop() {
                if !std::mem::replace(&mut seen[face], true) {
                    island.push(face);
                    open.extend(neighbours[face].iter().flatten());
                }
            }
            let ground: f64 = island.iter().map(|&face| self.ground(&self.faces[face])).sum();
            islands.extend((!island.is_empty()).then_some((ground, island)));
        }
        islands.sort_by(|a, b| b.0.total_cmp(&a.0));
        islands.into_iter().map(|(_, island)| island).collect()
    }

    /// The signed ground of an outline, in plan view.
    pub fn ground(&self, outline: &[u32]) -> f64 {
        fan(outline).map(|triangle| self.turn(triangle)).sum::<f64>() / 2.0
    }

    pub fn position(&self, vertex: u32) -> [f64; 3] {
        self.vertices[vertex as usize].map(f64::from)
    }

    /// Takes the piece with the most corners off `face`, by the shortest cut. Where corners lie in
    /// a row, it passes over cuts that would leave either side with no ground.
    fn cut_piece(&self, face: &mut Vec<u32>, most_corners: usize) -> Vec<u32> {
        let count = face.len();
        let run = |start: usize, corners: usize| -> Vec<u32> {
            (start..start + corners).map(|corner| face[corner % count]).collect()
        };
        let cuts = (3..=most_corners).flat_map(|corners| (0..count).map(move |at| (at, corners)));
        let (piece, rest) = cuts
            .map(|(at, corners)| (run(at, corners), run(at + corners - 1, count - corners + 2)))
            .filter(|(piece, rest)| self.ground(piece) > 0.0 && self.ground(rest) > 0.0)
            .min_by(|(a, _), (b, _)| {
                let cut = |piece: &[u32]| self.length((piece[0], piece[piece.len() - 1]));
                b.len().cmp(&a.len()).then(cut(a).total_cmp(&cut(b)))
            })
            .expect("a convex face with ground can be cut in two");
        *face = rest;
        piece
    }

    fn edge_owners(&self) -> HashMap<(u32, u32), usize> {
        let faces = self.faces.iter().enumerate();
        faces.flat_map(|(number, face)| edges_of(face).map(move |edge| (edge, number))).collect()
    }

    /// Corners may lie in a row, but the outline may not double back on itself.
    fn is_convex(&self, outline: &[u32]) -> bool {
        (0..outline.len()).all(|at| {
            let corner = [0, 1, 2].map(|step| outline[(at + step) % outline.len()]);
            corner[0] != corner[2] && self.turn(corner) >= 0.0
        })
    }

    fn turn(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|vertex| self.position(vertex));
        (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])
    }

    fn length(&self, (from, to): (u32, u32)) -> f64 {
        plan_length([self.position(from), self.position(to)])
    }
}

/// The triangles that cover a convex outline.
pub fn fan(outline: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    outline.windows(2).skip(1).map(|pair| [outline[0], pair[0], pair[1]])
}

/// The length of a polyline in (x, z).
pub fn plan_length(points: impl IntoIterator<Item = [f64; 3]>) -> f64 {
    let points: Vec<_> = points.into_iter().collect();
    points.windows(2).map(|leg| (leg[1][0] - leg[0][0]).hypot(leg[1][2] - leg[0][2])).sum()
}

fn edges_of(face: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    (0..face.len()).map(|corner| (face[corner], face[(corner + 1) % face.len()]))
}

/// The corners of `face` from `first` on, all but the last.
fn outline_from(face: &[u32], first: u32) -> impl Iterator<Item = u32> {
    face.iter().copied().cycle().skip_while(move |&vertex| vertex != first).take(face.len() - 1)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Loose triangles with a unit square for each `.`, one row of text to a step in z.
    pub fn drawn(rows: &[&str]) -> Polygons {
        let (mut vertices, mut faces) = (Vec::new(), Vec::new());
        for (z, row) in rows.iter().enumerate() {
            for (x, _) in row.match_indices('.') {
                let first = vertices.len() as u32;
                let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)];
                vertices.extend(corners.map(|(x, z)| [x as f32, 0.0, z as f32]));
                faces.extend(fan(&[first, first + 1, first + 2, first + 3]).map(Vec::from));
            }
        }
        Polygons::new(vertices, faces).welded()
    }

    #[test]
    fn merging_stops_at_the_corner_limit_and_at_reflex_corners() {
        assert_eq!(drawn(&["...."]).merged(usize::MAX).faces.len(), 1);
        assert_eq!(drawn(&["...."]).merged(6).faces.len(), 2);
        assert_eq!(drawn(&["..", ".#"]).merged(usize::MAX).faces.len(), 2);
    }

    #[test]
    fn a_face_with_corners_in_a_row_is_cut_into_the_fewest_pieces_all_with_ground() {
        let mesh = drawn(&["........"]).merged(usize::MAX).limited(6);
        let grounds: Vec<f64> = mesh.faces.iter().map(|face| mesh.ground(face)).collect();
        assert_eq!(grounds, [2.0; 4]);
        assert_eq!(mesh.islands().len(), 1);
    }

    #[test]
    fn faces_that_touch_at_a_point_are_separate_islands_the_largest_first() {
        let islands = drawn(&[".##", "#.."]).islands();
        assert_eq!(islands.iter().map(Vec::len).collect::<Vec<_>>(), [4, 2]);
    }
}
