# The nouns with which definitions name a thing's class, by the sort of thing. An option of another sort tempts nobody.
cell: cell neuron gamete spore egg sperm
organism: >-
  organism animal plant fungus bacterium protist prokaryote eukaryote alga species fish amphibian reptile bird mammal
  insect vertebrate invertebrate tree herb flower member creature
taxon: phylum clade supergroup kingdom domain genus subphylum lineage
part: >-
  structure organelle organ gland layer region tissue membrane sac channel cavity tube duct vessel covering wall seal
  opening pore band projection filament fiber body fold bone muscle nerve chamber network apparatus bilayer part
  component portion section appendage
molecule: >-
  molecule macromolecule protein enzyme hormone compound substance chemical acid sugar carbohydrate polysaccharide lipid
  fat polymer monomer hydrocarbon messenger pigment catalyst material element gas liquid mineral
particle: particle ion atom isotope
sequence: sequence strand stretch fragment segment gene allele chromosome dna rna codon
process: >-
  process mechanism method technique procedure reaction pathway cycle movement transport division release exchange
  breakdown repair use step flow failure act operation algorithm plan
stage: stage phase period round era epoch
response: response immunity reflex defense
illness: disease illness disorder infection condition syndrome
quantity: >-
  number quantity amount rate measure size ratio proportion magnitude distance length energy force capacity density
  concentration percentage probability average
property: property ability characteristic trait quality tendency shape symmetry state
relationship: relationship interaction association bond linkage attraction
theory: theory law view principle concept model paradigm hypothesis doctrine belief idea claim rule argument position
field: study science branch field discipline
place: area biome zone habitat ecosystem community environment
instrument: instrument device tool machine
picture: diagram graph chart table plot image representation map
statement: statement instruction command expression
value: value object string list variable
