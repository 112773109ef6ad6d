# Where each family of titles keeps its money. A title belongs to the first
# family whose `credits` and `attract` it has once its entry script has run.
#
# credits   the global that counts credits held
# price     the global that says how many coins buy one
# can_start a global that the cabinet sets while Start would buy a credit
# free      holds when the title is set to its own free play
# attract   any one holds when no game is under way
# continue  any one holds when a credit would continue the game
# join      any one holds when a credit would bring in player 2
#
# A test is "global == value". The value is a global, a number, true, false
# or 'quoted text'.

- name: Singe 1 titles, Framework and FrameworkKimmy
  credits: iCredits
  price: dip_CoinsPerCredit
  free: [dip_CoinsPerCredit == DOPT_FREEPLAY]
  attract: [currentLevel == levelIntro]
  continue: [currentLevel == levelContinue]

- name: the first gun titles
  credits: iCredits
  price: dip_CoinsPerCredit
  free: [dip_CoinsPerCredit == DOPT_FREEPLAY]
  attract: [currentLevel == lvlIntro]
  continue: [currentLevel == levelContinue]

- name: Singe 1 bytecode with scrambled names
  credits: xfcvYlAGPyko
  price: jasAducr
  free: [jasAducr == cReDrutu]
  attract: [gAvustuf == HesparAD]
  continue: [gAvustuf == frEgEpeP]

- name: titles written for this cabinet
  credits: credits
  can_start: canStart
  attract: [inPlay == false]
  continue: [phase == 'continue']
  join: [lives2 == 0]
