# Textbook-like passages for calibrating the verifier. A language model wrote and labelled all of it.
# right: reworded right answers. swapped, inverted, number, added: wrong ones, by their fault. beside: true by the
# passage, but no answer to the question. fact: [question, right phrase, wrong phrase]. absent: the passage doesn't say.
- context: Enzymes speed up reactions by lowering their activation energy. Each has an active site whose shape fits only certain substrates. Above about 45 °C most human enzymes lose this shape, because heat breaks the weak bonds that hold the protein's folds, and the reaction slows sharply.
  question: Why does strong heat slow a reaction that an enzyme catalyses?
  right: [Heat disrupts the weak bonds that keep the protein folded. The active site then loses its shape., Because the enzyme loses the shape that fits its substrate.]
  swapped: Heat disrupts the weak bonds that keep the substrate folded.
  number: Above about 65 °C the weak bonds in most human enzymes break and they lose their shape.
  added: Heat disrupts the weak bonds that keep the protein folded. The cell then destroys the enzyme in its lysosomes.
  beside: Enzymes make reactions faster by reducing the activation energy.
  fact: ["What do enzymes lower in order to speed up a reaction?", the activation energy, the temperature]
  absent: Why does a low pH change the shape of an enzyme?
- context: Arteries carry blood away from the heart and have thick, elastic walls that withstand high pressure. Veins return blood at low pressure, so their walls are thinner and they rely on valves to prevent backflow. Exchange with the tissues takes place only in the capillaries.
  question: How do the walls of arteries differ from those of veins?
  right: ["Arteries have thick, elastic walls to cope with high pressure. The walls of veins are thinner, since the blood in them is at low pressure.", Artery walls are thicker than vein walls.]
  inverted: "Veins have thick, elastic walls to cope with high pressure, while the walls of arteries are thinner."
  swapped: "Arteries have thick, elastic walls, while the walls of capillaries are thinner and have valves."
  added: "Arteries have thick, elastic walls lined with cartilage, while the walls of veins are thinner."
  beside: Exchange with the tissues takes place only in the capillaries.
  fact: ["What stops blood from flowing backwards in veins?", valves, elastic walls]
  absent: How many valves does the heart have?
- context: A consequentialist judges an act solely by its results. A deontologist holds instead that some acts, such as lying, are wrong whatever good they bring about. The dispute is sharpest in cases where one person could be sacrificed to save several others.
  question: Why would a deontologist refuse to tell a lie that has good results?
  right: ["For a deontologist, certain acts are wrong no matter what benefits they produce. Lying is one of those acts.", Because lying is wrong regardless of the good it does.]
  inverted: "For a deontologist, an act is wrong only if its results are bad."
  added: "For a deontologist, lying is wrong whatever good it brings about, because God has forbidden it."
  swapped: "For a consequentialist, certain acts are wrong no matter what benefits they produce."
  beside: The two sides disagree most when sacrificing one person could save several.
  fact: ["By what does a consequentialist judge an act?", its results, its motives]
  absent: Which philosopher founded deontology?
- context: Lists are mutable, so their elements can be replaced after the list is created. Tuples are immutable. Because a dictionary computes the location of a key from its hash, keys must never change, and so a tuple can serve as a key but a list cannot.
  question: Why can't a list be used as a dictionary key?
  right: ["A dictionary finds a key by its hash, so a key has to stay the same. A list can be changed after it is made.", "Lists are mutable, and dictionary keys are not allowed to change."]
  inverted: "Lists are immutable, and dictionary keys must be able to change."
  swapped: A dictionary computes the location of a key from its length, so keys must never change.
  added: Lists are mutable and take up too much memory to be keys.
  beside: Tuples are immutable.
  fact: ["From what does a dictionary compute where a key is stored?", from its hash, from its elements]
  absent: How is an element removed from a list?
- context: The period of a simple pendulum depends on its length and on the strength of gravity, but not on the mass of the bob. Making the string four times as long doubles the period. The formula holds only for swings of less than about 15 degrees.
  question: What would happen to a pendulum's period if its bob were replaced by a heavier one?
  right: ["The period would stay the same, because it does not depend on the bob's mass.", Nothing would change. Length and gravity set the period and the mass of the bob does not.]
  inverted: "The period would grow, because it depends on the bob's mass."
  swapped: "The period would stay the same, because it does not depend on the length."
  added: "The period would stay the same, because air resistance cancels the extra weight."
  beside: The formula is valid only for swings below roughly 15 degrees.
  fact: ["By what factor must a pendulum be lengthened to double its period?", four, fifteen]
  absent: Who first used a pendulum to regulate a clock?
- context: The median is the middle value of an ordered data set. Unlike the mean, it is hardly affected by a few extreme values, which is why it is preferred for skewed data such as incomes. The mode is simply the value that occurs most often.
  question: Why is the median preferred to the mean for describing incomes?
  right: ["Incomes are skewed, and a few extreme values barely move the median, whereas they do affect the mean.", It is resistant to extreme values.]
  inverted: "Incomes are skewed, and a few extreme values barely move the mean, whereas they do affect the median."
  swapped: The mode is hardly affected by a few extreme values.
  added: The median is hardly affected by extreme values. It is also required by law in government reports.
  beside: The median is the middle value of an ordered data set.
  fact: ["Which statistic is the most frequent value in a data set?", the mode, the median]
  absent: How is the standard deviation of a data set calculated?
- context: In 1765 Parliament passed the Stamp Act to help pay for the troops stationed in America. The colonists objected that they had no representatives in Parliament, and merchants agreed to boycott British goods. Falling trade led Parliament to repeal the act in 1766.
  question: Why did Parliament repeal the Stamp Act?
  right: ["Merchants boycotted British goods, and the drop in trade pushed Parliament to withdraw the act.", Because trade was declining.]
  inverted: A growth in trade led Parliament to withdraw the act.
  number: A drop in trade pushed Parliament to withdraw the act in 1776.
  added: Trade was falling and France was threatening to declare war.
  beside: Parliament passed the Stamp Act to help pay for the troops stationed in America.
  fact: ["In which year was the Stamp Act passed?", "1765", "1766"]
  absent: How much money did the Stamp Act raise?
- context: A group is a set with an associative operation, an identity element and an inverse for every element. If the operation is also commutative, the group is called abelian. The integers form a group under addition but not under multiplication, since most integers have no multiplicative inverse.
  question: Why do the integers not form a group under multiplication?
  right: ["Every element of a group needs an inverse, and most integers lack one under multiplication.", Most integers do not have a multiplicative inverse.]
  swapped: Most integers do not have an additive inverse.
  inverted: Most integers have a multiplicative inverse.
  added: Most integers have no multiplicative inverse and multiplication is not associative.
  beside: A group whose operation is commutative is called abelian.
  fact: ["What is a group with a commutative operation called?", abelian, associative]
  absent: What is the order of a cyclic group?
- context: Osmosis is the diffusion of water across a membrane from a dilute solution to a more concentrated one. A red blood cell placed in pure water swells and may burst. Plant cells survive the same treatment because a rigid wall resists the pressure.
  question: What is osmosis?
  right: [It is the movement of water through a membrane towards the more concentrated solution., Osmosis is water diffusing across a membrane from a dilute to a more concentrated solution.]
  inverted: Osmosis is water diffusing across a membrane from a concentrated to a more dilute solution.
  swapped: It is the movement of salt through a membrane towards the more concentrated solution.
  added: "It is the diffusion of water across a membrane, driven by ATP."
  beside: A red blood cell placed in pure water swells and may burst.
  fact: ["What keeps a plant cell from bursting in pure water?", its rigid wall, its membrane]
  absent: What is active transport?
- context: When the price of a good rises, consumers buy less of it and producers offer more. A price ceiling set below the market price therefore causes a shortage, as buyers want more than sellers will supply. Rent control is the usual example.
  question: How does a price ceiling below the market price lead to a shortage?
  right: ["At that price, buyers want a larger quantity than sellers are willing to provide.", "Demand exceeds supply, since buyers want more than sellers will offer."]
  inverted: "At that price, sellers supply more than buyers want."
  added: Buyers want more than sellers will supply. Sellers also move their stock abroad to avoid tax.
  swapped: "At that price, the government wants more than sellers will supply."
  beside: Rent control is the standard example of a price ceiling.
  fact: ["What is the usual example of a price ceiling?", rent control, the minimum wage]
  absent: What does a price floor do to unemployment?
- context: Ice floats because it is about 9% less dense than liquid water. As water freezes, hydrogen bonds lock its molecules into an open lattice that holds them further apart. The floating layer insulates the water beneath, which lets fish survive the winter.
  question: Why is ice less dense than liquid water?
  right: ["On freezing, hydrogen bonds fix the molecules in an open lattice. This keeps them further apart than in the liquid.", Its molecules are held further apart by hydrogen bonds.]
  swapped: "On freezing, ionic bonds fix the molecules in an open lattice."
  inverted: "On freezing, hydrogen bonds pull the molecules closer together."
  number: "Hydrogen bonds hold the molecules further apart, making ice about 19% less dense."
  beside: The floating layer of ice insulates the water below it, so fish can survive the winter.
  fact: ["How much less dense is ice than liquid water?", about 9%, about 4%]
  absent: At what temperature is liquid water most dense?
- context: A recursive function calls itself. It needs a base case, a condition under which it returns without another call. Without one the calls never end, and Python stops the program with an error once the stack holds about 1000 frames.
  question: What happens when a recursive function has no base case?
  right: ["It keeps calling itself until the stack reaches roughly 1000 frames, and then Python raises an error.", The calls go on without end and Python halts the program with an error.]
  number: "It keeps calling itself until the stack reaches roughly 100 frames, and then Python raises an error."
  inverted: It returns at once without making another call.
  added: The calls never end and Python deletes the function from the module.
  beside: A recursive function is one that calls itself.
  fact: ["What is the condition called under which a recursive function returns without calling itself?", the base case, the stack]
  absent: How can the recursion limit be raised in Python?
- context: Cultural relativism is the view that right and wrong are fixed by the customs of each society. It is attractive because it seems to encourage tolerance. But if it were true, we could never say that a society had made moral progress, for there would be no standard outside its customs by which to compare them.
  question: Why does cultural relativism rule out moral progress?
  right: ["Judging progress takes a standard beyond a society's customs, and relativism allows no such standard.", "It leaves no external standard for comparing customs. So we could not say that a society had improved morally."]
  inverted: It supplies a standard outside a society's customs by which to compare them.
  added: There would be no outside standard. Anthropologists have also shown that customs never change.
  swapped: There would be no tolerance outside its customs by which to compare religions.
  beside: It is attractive because it seems to encourage tolerance.
  fact: ["According to cultural relativism, what fixes right and wrong?", each society's customs, moral progress]
  absent: How do relativists answer the charge of intolerance towards reformers?
- context: Static friction acts between surfaces that are not sliding and adjusts itself up to a maximum value. Kinetic friction acts once sliding has begun and is usually smaller than that maximum. Neither depends much on the area of contact.
  question: Why is it harder to start a crate sliding than to keep it moving?
  right: [The maximum static friction is usually larger than the kinetic friction that acts during sliding., "Once the crate slides, kinetic friction takes over. It is usually less than the maximum static friction."]
  inverted: The maximum static friction is usually smaller than the kinetic friction that acts during sliding.
  added: Kinetic friction is smaller because a film of air lifts the moving crate.
  swapped: The area of contact is usually smaller once sliding has begun.
  beside: Neither kind of friction depends much on the contact area.
  fact: ["Which kind of friction acts between surfaces that are not sliding?", static friction, kinetic friction]
  absent: What is the coefficient of friction of rubber on concrete?
- context: Mitosis produces two cells that are genetically identical to the parent and is used for growth and repair. Meiosis produces four cells, each with half the parent's chromosomes. Crossing over during meiosis shuffles the genes, so no two gametes are alike.
  question: How do the cells produced by mitosis differ from those produced by meiosis?
  right: ["Mitosis gives two genetic copies of the parent cell. Meiosis gives four cells that have half as many chromosomes.", "Mitosis yields two identical cells, whereas meiosis yields four with half the chromosomes."]
  inverted: "Meiosis yields two identical cells, whereas mitosis yields four with half the chromosomes."
  number: "Mitosis yields two identical cells, whereas meiosis yields eight with half the chromosomes."
  added: Mitosis gives two identical cells within an hour. Meiosis gives four cells and takes several days.
  beside: Mitosis is used for growth and repair.
  fact: ["Which process shuffles genes during meiosis?", crossing over, growth and repair]
  absent: During which phase of mitosis does the nuclear envelope break down?
- context: A Type I error is the rejection of a null hypothesis that is true. Its probability is the significance level, often set at 0.05. Lowering that level makes false alarms rarer but raises the chance of a Type II error, in which a false null hypothesis is retained.
  question: What is the drawback of lowering the significance level?
  right: ["A Type II error becomes more likely, meaning that a false null hypothesis is kept.", It increases the risk of retaining a null hypothesis that is false.]
  swapped: A Type I error becomes more likely.
  inverted: It reduces the risk of retaining a null hypothesis that is false.
  added: It raises the chance of a Type II error and doubles the cost of the study.
  beside: The significance level is often set at 0.05.
  fact: ["Which error is made by rejecting a true null hypothesis?", a Type I error, a Type II error]
  absent: How is the p-value of a two-tailed test computed?
- context: The Earth's axis is tilted by 23.5 degrees. The hemisphere that leans towards the Sun receives more direct light for more hours a day, and has summer. Distance plays little part; indeed the Earth is closest to the Sun in January.
  question: What causes summer in one hemisphere?
  right: ["That hemisphere is tilted towards the Sun, so it gets more direct sunlight and longer days.", The tilt of the Earth's axis points it towards the Sun.]
  inverted: "That hemisphere leans away from the Sun, so it gets more direct light."
  number: The axis is tilted by 32.5 degrees and that hemisphere leans towards the Sun.
  swapped: That hemisphere has summer because of its short distance from the Sun.
  beside: The Earth is closest to the Sun in January.
  fact: ["In which month is the Earth nearest to the Sun?", January, July]
  absent: Why is the Earth's axis tilted?
- context: Vaccines expose the body to a harmless form of a pathogen. In response it makes memory cells, which persist for years and produce antibodies quickly if the real pathogen appears. Antibiotics work differently, by killing bacteria directly, and have no effect on viruses.
  question: How does a vaccine give lasting protection?
  right: [It prompts the body to form long-lived memory cells. These rapidly make antibodies when the real pathogen arrives., "The body makes memory cells that last for years and respond quickly to the actual pathogen."]
  swapped: It prompts the body to form red blood cells that rapidly make antibodies.
  inverted: The body makes memory cells that vanish within days.
  added: It prompts the body to form memory cells. These are stored in the liver until they are needed.
  beside: Antibiotics kill bacteria directly and do not affect viruses.
  fact: ["On what do antibiotics have no effect?", viruses, bacteria]
  absent: Who developed the first vaccine?
- context: Binary search works only on a sorted list. It compares the target with the middle element and discards the half that cannot contain it, so a million items need about 20 comparisons. Linear search examines the items one by one and needs no particular order.
  question: Why is binary search so fast on a long list?
  right: ["Each comparison with the middle element eliminates half of the list. About 20 comparisons are enough for a million items.", It throws away the half that cannot hold the target.]
  number: Each comparison eliminates half of the list. About 200 comparisons are needed for a million items.
  swapped: It compares the target with the first element and discards the half that cannot contain it.
  added: It discards half of the list at each step and runs on several processors at once.
  beside: Linear search looks at the items one at a time and does not need them in order.
  fact: ["What kind of list does binary search require?", a sorted list, a linked list]
  absent: Which algorithm sorts a list fastest?
- context: Psychological egoism is the claim that people always act from self-interest. Ethical egoism is the different claim that they ought to. The first describes our motives, while the second tells us how to live, and one could accept either without the other.
  question: How does ethical egoism differ from psychological egoism?
  right: ["Psychological egoism says that people do always act in their own interest, while ethical egoism says that they should.", "Psychological egoism is a description of our motives. Ethical egoism is a claim about how we ought to live."]
  inverted: "Ethical egoism describes our motives, while psychological egoism tells us how to live."
  swapped: "Psychological egoism says that people always act from sympathy, while ethical egoism says that they should."
  added: "Psychological egoism describes our motives and was disproved by Darwin, while ethical egoism tells us how to live."
  beside: One could accept either without the other.
  fact: ["Which view claims that people ought to act from self-interest?", ethical egoism, psychological egoism]
  absent: What is the strongest objection to ethical egoism?
- context: In a series circuit the same current passes through every component, so one broken bulb puts out all the others. In a parallel circuit each branch has the full supply voltage and works independently. Houses are wired in parallel, at 230 volts in most of Europe.
  question: Why do all the bulbs in a series circuit go out when one breaks?
  right: ["A single current flows through all of the components, so one break stops them all.", Because they all share the same current.]
  swapped: Because the same voltage passes through every branch.
  inverted: Because a different current passes through each component.
  added: They share the same current. The surge from the broken bulb melts the other filaments.
  beside: In a parallel circuit each branch has the full supply voltage and works independently.
  fact: ["How are houses wired?", in parallel, in series]
  absent: What is the supply voltage in Japan?
- context: Only about 10% of the energy at one level of a food chain reaches the next. The rest is used in respiration or lost as heat and waste. For this reason chains rarely have more than five levels, and top predators are few.
  question: Why are food chains short?
  right: ["Most energy is lost at each level through respiration, heat and waste. Only around 10% is passed on to the next.", Little of the energy at one level gets to the next one.]
  number: Only around 40% of the energy at each level is passed on to the next.
  inverted: Most of the energy at one level gets to the next one.
  added: "Energy is lost at each level, and top predators are hunted by humans."
  beside: Top predators are few.
  fact: ["What share of the energy at one level of a food chain reaches the next?", about 10%, about 90%]
  absent: Which organisms break down dead matter in a food chain?
- context: The cotton gin, patented by Eli Whitney in 1794, separated seeds from fibre far faster than workers could by hand. Cotton became highly profitable and planting spread westward. Far from reducing the demand for enslaved labour, the machine greatly increased it.
  question: How did the cotton gin affect slavery?
  right: ["It made cotton very profitable, and the demand for enslaved workers rose sharply.", The machine greatly raised the demand for slave labour.]
  inverted: The machine greatly reduced the demand for enslaved labour.
  swapped: "It made tobacco very profitable, and the demand for enslaved workers rose sharply."
  added: It increased the demand for enslaved labour. Congress responded by banning the machine in the North.
  beside: The cotton gin was patented by Eli Whitney in 1794.
  fact: ["Who patented the cotton gin?", Eli Whitney, Samuel Slater]
  absent: How much did Whitney earn from the cotton gin?
- context: Momentum is the product of an object's mass and its velocity. The total momentum of a system stays constant when no external force acts on it. Kinetic energy, by contrast, is conserved only in elastic collisions; in inelastic ones some of it becomes heat.
  question: Under what condition is the total momentum of a system conserved?
  right: [It is conserved as long as there is no outside force on the system., When the system is free of external forces.]
  swapped: It is conserved as long as there is no internal force in the system.
  inverted: It stays constant when an external force acts on the system.
  added: It is conserved when no external force acts and the temperature is constant.
  beside: Momentum is the product of an object's mass and its velocity.
  fact: ["In which collisions is kinetic energy conserved?", elastic collisions, inelastic collisions]
  absent: In what unit is impulse measured?
- context: A local variable is created inside a function and disappears when the function returns. A global variable is defined outside any function and lasts as long as the program runs. Relying on many globals makes programs hard to debug, since any function might have changed them.
  question: What is a local variable?
  right: [It is a variable made within a function that ceases to exist once the function returns., A local variable exists only inside the function that creates it.]
  inverted: It is a variable defined outside any function that lasts as long as the program runs.
  swapped: It is a variable created inside a loop that disappears when the loop ends.
  added: It is a variable created inside a function, and its name must begin with an underscore.
  beside: Programs with many globals are hard to debug because any function could have altered them.
  fact: ["How long does a global variable last?", as long as the program runs, until the function returns]
  absent: Which keyword lets a function assign to a global variable?
- context: A valid argument is one whose conclusion must be true if its premises are. Validity says nothing about whether the premises really are true. An argument that is valid and also has true premises is called sound.
  question: How can a valid argument have a false conclusion?
  right: ["Validity only guarantees the conclusion if the premises are true. It does not guarantee that they are.", "Its premises may be false, since validity does not require them to be true."]
  inverted: Validity guarantees that the premises really are true.
  swapped: Soundness says nothing about whether the premises really are true.
  added: "Its premises may be false, which Aristotle called the fallacy of accident."
  beside: An argument that is valid and also has true premises is called sound.
  fact: ["What is a valid argument with true premises called?", sound, cogent]
  absent: What makes an inductive argument strong?
- context: Stomata are pores in a leaf through which carbon dioxide enters and water vapour escapes. Each is flanked by two guard cells. In a drought the guard cells lose water and go limp, closing the pore; this saves water but slows photosynthesis.
  question: What does a plant gain and lose by closing its stomata?
  right: ["It conserves water, but its rate of photosynthesis falls.", "Closing them keeps water in the plant. The cost is slower photosynthesis."]
  inverted: "It loses water, but its rate of photosynthesis rises."
  swapped: "It saves nitrogen, but its rate of photosynthesis falls."
  added: "It saves water and keeps out fungal spores, but photosynthesis slows."
  beside: Each stoma is flanked by two guard cells.
  fact: ["Which gas enters a leaf through the stomata?", carbon dioxide, water vapour]
  absent: On which side of a leaf are most stomata found?
- context: In a randomized experiment, chance decides which subjects get the treatment. This spreads lurking variables evenly over the groups, so a difference in outcome can be credited to the treatment. An observational study can reveal an association but cannot establish its cause.
  question: Why can a randomized experiment show that a treatment causes an effect?
  right: ["Random assignment balances lurking variables between the groups. Any difference in outcome can then be attributed to the treatment.", Because chance distributes lurking variables equally among the groups.]
  inverted: Because chance concentrates the lurking variables in one of the groups.
  swapped: Because the researcher decides which subjects get the treatment.
  added: Chance spreads lurking variables evenly, and every subject is given a placebo first.
  beside: An observational study can find an association but not its cause.
  fact: ["What can an observational study reveal?", an association, a cause]
  absent: How large must the groups of a randomized experiment be?
- context: Sound travels at about 340 m/s in air and more than four times as fast in water. It is a pressure wave, passed on by collisions between particles, and so it cannot cross a vacuum. Light needs no medium.
  question: Why can sound not travel through a vacuum?
  right: ["Sound is transmitted by particles colliding with one another, so it needs a medium.", It is a pressure wave that depends on collisions between particles.]
  swapped: "Sound is an electromagnetic wave, passed on by collisions between particles."
  inverted: Sound is a pressure wave that needs no medium.
  added: Sound is passed on by particles, and a vacuum is too cold for them to vibrate.
  beside: Sound moves over four times faster in water than in air.
  fact: ["How fast does sound travel in air?", about 340 m/s, about 1500 m/s]
  absent: How fast does sound travel in steel?
- context: Natural selection requires variation that is heritable and that affects reproduction. When an antibiotic is used, the few bacteria that happen to resist it survive and multiply, so resistance spreads. The drug does not create the mutations; it only favours those already present.
  question: How does resistance to an antibiotic spread through a population of bacteria?
  right: ["The few bacteria that are already resistant survive the drug and reproduce. The antibiotic selects existing mutations rather than causing them.", Resistant bacteria live through the treatment and multiply.]
  inverted: The drug creates the mutations that make the bacteria resistant.
  swapped: The few viruses that happen to resist the drug survive and multiply.
  added: Resistant bacteria survive and multiply. They also pass plasmids to other species.
  beside: Natural selection requires variation that is heritable and that affects reproduction.
  fact: ["What kind of variation does natural selection require?", heritable variation, acquired variation]
  absent: Which antibiotic was the first to meet resistance?
- context: The Constitution divides power among three branches so that each can check the others. The President may veto a bill, but Congress can override the veto by a two-thirds vote in both houses. Federal judges serve for life, which shields them from political pressure.
  question: How can Congress pass a bill that the President has vetoed?
  right: [It can override the veto if two-thirds of both houses vote to do so., Both houses must vote for it by a two-thirds majority.]
  number: It can override the veto if three-quarters of both houses vote to do so.
  swapped: The federal judges can override the veto by a two-thirds vote.
  added: It can override the veto by a two-thirds vote in both houses within ten days.
  beside: Life tenure protects federal judges from political pressure.
  fact: ["How long do federal judges serve?", for life, six years]
  absent: Who appoints federal judges?
- context: A prime is an integer greater than 1 whose only positive divisors are 1 and itself. Euclid showed that there are infinitely many. Multiply any finite list of primes and add 1; the result leaves a remainder when divided by each of them, so it has a prime factor that is not on the list.
  question: What is a prime number?
  right: [It is an integer above 1 that can be divided only by 1 and by itself., A prime is a whole number larger than 1 with no positive divisors other than itself and 1.]
  number: A prime is an integer greater than 2 whose only positive divisors are 2 and itself.
  inverted: A prime is an integer less than 1 whose only divisors are 1 and itself.
  added: A prime is an odd integer that ends in 7 and whose only divisors are 1 and itself.
  beside: Euclid showed that there are infinitely many primes.
  fact: ["Who showed that there are infinitely many primes?", Euclid, Euler]
  absent: What is the largest known prime?
