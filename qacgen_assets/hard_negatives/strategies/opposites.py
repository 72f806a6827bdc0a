"""Pairs of words of which each can stand in the other's place, and then says the opposite.

Words with a common second sense ("right", "kind", "left") are left out, since swapping them gives nonsense.
"""

# A verb is listed with its endings: -s, past and -ing. The past must serve as a participle too, so "shrunk" and
# "forbidden" give way to regular verbs.
_ENGLISH_VERBS = """
increase/increases/increased/increasing:decrease/decreases/decreased/decreasing
increase/increases/increased/increasing:reduce/reduces/reduced/reducing
maximize/maximizes/maximized/maximizing:minimize/minimizes/minimized/minimizing
maximise/maximises/maximised/maximising:minimise/minimises/minimised/minimising
absorb/absorbs/absorbed/absorbing:release/releases/released/releasing
allow/allows/allowed/allowing:block/blocks/blocked/blocking
rise/rises/rose/rising:fall/falls/fell/falling
gain/gains/gained/gaining:lose/loses/lost/losing
attract/attracts/attracted/attracting:repel/repels/repelled/repelling
expand/expands/expanded/expanding:shrink/shrinks/contracted/shrinking
accept/accepts/accepted/accepting:reject/rejects/rejected/rejecting
affirm/affirms/affirmed/affirming:deny/denies/denied/denying
include/includes/included/including:exclude/excludes/excluded/excluding
strengthen/strengthens/strengthened/strengthening:weaken/weakens/weakened/weakening
promote/promotes/promoted/promoting:hinder/hinders/hindered/hindering
stimulate/stimulates/stimulated/stimulating:inhibit/inhibits/inhibited/inhibiting
encourage/encourages/encouraged/encouraging:discourage/discourages/discouraged/discouraging
produce/produces/produced/producing:consume/consumes/consumed/consuming
improve/improves/improved/improving:worsen/worsens/worsened/worsening
permit/permits/permitted/permitting:forbid/forbids/prohibited/forbidding
import/imports/imported/importing:export/exports/exported/exporting
agree/agrees/agreed/agreeing:disagree/disagrees/disagreed/disagreeing
approve/approves/approved/approving:disapprove/disapproves/disapproved/disapproving
appear/appears/appeared/appearing:disappear/disappears/disappeared/disappearing
converge/converges/converged/converging:diverge/diverges/diverged/diverging
overestimate/overestimates/overestimated/overestimating:underestimate/underestimates/underestimated/underestimating
"""
_ENGLISH = """
more:less most:least higher:lower highest:lowest high:low larger:smaller largest:smallest large:small greater:smaller
greatest:smallest bigger:smaller more:fewer longer:shorter longest:shortest faster:slower fastest:slowest fast:slow
quickly:slowly rapidly:slowly stronger:weaker strong:weak strongly:weakly heavier:lighter hotter:colder hot:cold
warmer:cooler better:worse best:worst good:bad easier:harder easy:difficult simple:complex earlier:later early:late
before:after above:below inside:outside upward:downward upwards:downwards forward:backward internal:external inner:outer
always:never often:rarely usually:rarely frequently:rarely many:few maximum:minimum majority:minority first:last
positive:negative positively:negatively true:false possible:impossible directly:indirectly direct:indirect
dependent:independent equal:unequal stable:unstable likely:unlikely able:unable valid:invalid finite:infinite
moral:immoral morally:immorally rational:irrational voluntary:involuntary necessary:unnecessary sufficient:insufficient
relevant:irrelevant consistent:inconsistent compatible:incompatible acceptable:unacceptable justified:unjustified
permissible:impermissible important:unimportant fair:unfair legal:illegal correct:incorrect visible:invisible
objective:subjective objectively:subjectively absolute:relative intrinsic:instrumental intrinsically:instrumentally
explicit:implicit explicitly:implicitly abstract:concrete natural:artificial innate:learned public:private local:global
active:passive mutable:immutable soluble:insoluble polar:nonpolar organic:inorganic aerobic:anaerobic sexual:asexual
dominant:recessive haploid:diploid hydrophilic:hydrophobic prokaryotic:eukaryotic acidic:alkaline elastic:inelastic
horizontal:vertical horizontally:vertically parallel:perpendicular clockwise:counterclockwise discrete:continuous
linear:nonlinear temporary:permanent temporarily:permanently beneficial:harmful identical:different similar:dissimilar
efficient:inefficient reversible:irreversible unicellular:multicellular presence:absence input:output inputs:outputs
advantage:disadvantage advantages:disadvantages pleasure:pain pleasures:pains happiness:unhappiness virtue:vice
virtues:vices virtuous:vicious success:failure quality:quantity beginning:end north:south northern:southern east:west
eastern:western rich:poor uppercase:lowercase numerator:denominator automatically:manually with:without
opposite:same warms:cools heated:cooled stretched:compressed inward:outward
shrank:expanded shrunk:expanded forbade:permitted forbidden:permitted
"""
_SPANISH = """
más:menos mayor:menor mayores:menores mejor:peor antes:después dentro:fuera siempre:nunca con:sin encima:debajo
aumenta:disminuye aumentan:disminuyen aumentar:disminuir aumenta:reduce permite:impide permiten:impiden
facilita:dificulta facilitan:dificultan añade:elimina añaden:eliminan añadir:eliminar
abre:cierra abrir:cerrar leer:escribir lectura:escritura entrada:salida absorbe:libera gana:pierde acepta:rechaza
incluye:excluye atrae:repele produce:consume principio:final izquierda:derecha ventaja:desventaja mayúsculas:minúsculas
posible:imposible mutable:inmutable mutables:inmutables local:global locales:globales fácil:difícil fuerte:débil
dependiente:independiente iguales:diferentes superior:inferior anterior:posterior estable:inestable
directamente:indirectamente automáticamente:manualmente explícitamente:implícitamente
"""
# Each takes the endings -o, -a, -os and -as.
_SPANISH_ADJECTIVES = """
positiv:negativ verdader:fals rápid:lent alt:baj larg:cort máxim:mínim intern:extern públic:privad dinámic:estátic
compilad:interpretad explícit:implícit direct:indirect necesari:innecesari sencill:complicad activ:pasiv much:poc
"""


def _pairs(listing: str) -> list[tuple[str, str]]:
    sides = [entry.split(":") for entry in listing.split()]
    return [pair for one, other in sides for pair in zip(one.split("/"), other.split("/"), strict=True)]


def _both_ways(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """A word in several pairs takes its opposite from the first."""
    return dict(reversed([way for pair in pairs for way in (pair, pair[::-1])]))


OPPOSITES = {
    "en": _both_ways(_pairs(_ENGLISH_VERBS + _ENGLISH)),
    "es": _both_ways(
        _pairs(_SPANISH)
        + [(one + end, other + end) for one, other in _pairs(_SPANISH_ADJECTIVES) for end in ("o", "a", "os", "as")]
    ),
}
