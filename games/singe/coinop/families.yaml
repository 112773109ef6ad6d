# Where each family of titles keeps its money. A title belongs to the first
# family whose `has`, `credits` and `attract` it has once its entry script has run.
# It need not have the rest.
#
# has       other globals that mark the family
# credits   the global that counts credits held
# prices    the globals that say how many coins buy one
# can_start a global that the cabinet sets while Start would buy a credit
# wake      a global that must be true for Start to be heard during attract
# chord     flags for coin and Start, which quit the title if both are set; some never clear them
# free      holds when the title is set to its own free play
# attract   any one holds when no game is under way
# continue  any one holds when a credit would continue the game
# between   any one holds on a screen that is no game and takes no credit
# join      for each player, any one holds when a credit would bring them in
# pair      globals of which one exists if player 2's Start takes two credits
# score     the global that holds player 1's score, for the sweep
# level     the globals that say where play is, for the sweep
#
# A test is "global == value". The value is a global, a number, true, false,
# nil or 'quoted text'.

- name: plain
  credits: iCredits
  prices: [dip_CoinsPerCredit, dip_CoinsPerContinue]
  wake: bShowCredits
  chord: [p1START1, p1COIN1]
  free: [dip_CoinsPerCredit == DOPT_FREEPLAY]
  attract: [currentLevel == levelIntro]
  continue: [currentLevel == levelContinue]
  between: &between
    - currentLevel == levelInit
    - currentLevel == levelMouseSelect
    - currentLevel == levelService
    - currentLevel == levelGameOver
    - currentLevel == levelHighScore
    - currentLevel == levelHighScore2
    - currentLevel == levelTie
    - currentLevel == levelTieIntro
  join: &join [[p1Active == false], [p2Active == false]]
  pair: [level2P]
  score: iScore
  level: [currentLevel, iLevel, iCurPos]

- name: first gun titles
  credits: iCredits
  prices: [dip_CoinsPerCredit]
  free: [dip_CoinsPerCredit == DOPT_FREEPLAY]
  attract: [currentLevel == lvlIntro]
  continue: [currentLevel == levelContinue]
  between: *between
  score: iScore
  level: [currentLevel]

# These compare with levelIntro and never define it.
- name: unnamed intro
  has: [levelInit, levelContinue]
  credits: iCredits
  prices: [dip_CoinsPerCredit]
  free: [dip_CoinsPerCredit == DOPT_FREEPLAY]
  attract: [currentLevel == nil]
  continue: [currentLevel == levelContinue]
  between: *between
  join: *join
  score: iScore
  level: [currentLevel]

- name: scrambled bytecode
  credits: xfcvYlAGPyko
  prices: [jasAducr]
  free: [jasAducr == cReDrutu]
  attract: [gAvustuf == HesparAD]
  continue: [gAvustuf == frEgEpeP]
  score: PVxjfOudIlXJ
  level: [gAvustuf]

- name: written for this cabinet
  credits: credits
  can_start: canStart
  attract: [inPlay == false]
  continue: [phase == 'continue']
  join: [[], [lives2 == 0]]
  score: score
