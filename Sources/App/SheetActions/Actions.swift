import SheetOptions
import SheetStore
import SheetWindow

/// Every action, for the commands to call. No action is given this: each is made of some parts of the state, and of
/// actions that were made before it, so that their calls have no cycles.
package final class Actions {
  package let workspace: Workspace
  package let panels: PanelStack
  package let changer: ViewChanger
  package let folds: FoldActions
  package let moves: MoveActions
  package let search: SearchActions
  package let selection: SelectionActions
  package let summarizer: SelectionSummarizer
  package let layout: LayoutActions
  package let steps: StepActions
  package let stepsPanel: StepsPanel
  package let sheets: TabActions
  package let jumps: CellJumps
  package let formulas: FormulaActions
  package let pivots: PivotActions
  package let pivotTerms: PivotTermActions
  package let bins: BinActions
  package let ranking: RankingActions
  package let reshape: ReshapeActions
  package let joins: JoinActions
  package let reports: ReportActions
  package let charts: ChartActions
  package let chartUpdater: ChartUpdater
  package let info: InfoPanels
  package let help: HelpActions
  package let output: OutputActions
  package let savedViews: SavedViewActions
  package let persistence: PersistentState
  package let options: OptionActions
  package let cancel: CancelAction
  package let enter: EnterAction
  package let liveUpdater: LiveUpdater
  package let oneScreen: OneScreen

  package init(on workspace: Workspace, folders: UserFolders) {
    self.workspace = workspace
    let settings = workspace.settings
    let tabs = workspace.tabs
    let jobs = workspace.jobs
    let feedback = workspace.feedback
    let bindings = workspace.bindings
    let display = workspace.display
    let input = workspace.input
    let script = workspace.script
    let outbox = workspace.outbox
    panels = PanelStack(tabs: tabs, jobs: jobs)
    let runner = ViewJobRunner(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, display: display, script: script,
      defaults: settings.defaults)
    changer = ViewChanger(tabs: tabs, jobs: jobs, feedback: feedback, script: script, panels: panels, runner: runner)
    folds = FoldActions(tabs: tabs, bindings: bindings, changer: changer)
    let drillDown = DrillDown(tabs: tabs, jobs: jobs)
    let links = LinkActions(tabs: tabs, jobs: jobs, feedback: feedback, panels: panels, drillDown: drillDown)
    let records = RecordActions(tabs: tabs, panels: panels, links: links, signal: jobs.signal)
    moves = MoveActions(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, display: display, folds: folds, records: records)
    let otherSheets = CrossSheetSearch(tabs: tabs, jobs: jobs, feedback: feedback, input: input)
    search = SearchActions(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, display: display, input: input, changer: changer,
      folds: folds, moves: moves, otherSheets: otherSheets)
    selection = SelectionActions(tabs: tabs, moves: moves)
    summarizer = SelectionSummarizer(tabs: tabs, jobs: jobs)
    layout = LayoutActions(tabs: tabs, feedback: feedback, bindings: bindings, display: display, changer: changer)
    steps = StepActions(tabs: tabs, feedback: feedback, bindings: bindings, changer: changer, layout: layout)
    sheets = TabActions(tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, input: input, changer: changer)
    jumps = CellJumps(tabs: tabs, jobs: jobs, moves: moves, sheets: sheets, panels: panels)
    formulas = FormulaActions(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, input: input, changer: changer, panels: panels,
      drillDown: drillDown, jumps: jumps)
    stepsPanel = StepsPanel(
      tabs: tabs, jobs: jobs, feedback: feedback, input: input, panels: panels, changer: changer, drillDown: drillDown)
    pivots = PivotActions(tabs: tabs, feedback: feedback, bindings: bindings, changer: changer, panels: panels)
    pivotTerms = PivotTermActions(
      tabs: tabs, feedback: feedback, bindings: bindings, changer: changer, panels: panels, pivots: pivots)
    bins = BinActions(tabs: tabs, input: input, changer: changer, panels: panels, pivots: pivots)
    ranking = RankingActions(
      tabs: tabs, input: input, changer: changer, groups: GroupChooser(tabs: tabs, panels: panels))
    reshape = ReshapeActions(tabs: tabs, input: input, changer: changer)
    joins = JoinActions(tabs: tabs, jobs: jobs, input: input, panels: panels, changer: changer)
    reports = ReportActions(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, changer: changer, panels: panels, moves: moves,
      drillDown: drillDown)
    charts = ChartActions(tabs: tabs, jobs: jobs, input: input, changer: changer)
    chartUpdater = ChartUpdater(tabs: tabs, jobs: jobs, display: display)
    info = InfoPanels(tabs: tabs, jobs: jobs, feedback: feedback, display: display, panels: panels)
    help = HelpActions(tabs: tabs, feedback: feedback, bindings: bindings, panels: panels, moves: moves, search: search)
    let overwriteGuard = OverwriteGuard(tabs: tabs, input: input, inputPaths: settings.files)
    output = OutputActions(
      tabs: tabs, jobs: jobs, feedback: feedback, bindings: bindings, display: display, input: input, outbox: outbox,
      panels: panels, drillDown: drillDown, overwriteGuard: overwriteGuard)
    savedViews = SavedViewActions(
      tabs: tabs, feedback: feedback, folders: folders, changer: changer, panels: panels, jumps: jumps, search: search,
      sheets: sheets, overwriteGuard: overwriteGuard)
    persistence = PersistentState(
      tabs: tabs, jobs: jobs, display: display, input: input, folders: folders, settings: settings)
    options = OptionActions(
      tabs: tabs, changer: changer, panels: panels, moves: moves, search: search, sheets: sheets,
      steps: steps, joins: joins, info: info, reports: reports, jumps: jumps, formulas: formulas)
    cancel = CancelAction(tabs: tabs, jobs: jobs, feedback: feedback, script: script, panels: panels, search: search)
    enter = EnterAction(
      tabs: tabs, feedback: feedback, bindings: bindings, changer: changer, panels: panels, folds: folds,
      records: records, drillDown: drillDown, pivots: pivots, reports: reports, formulas: formulas, help: help,
      purpose: settings.action)
    liveUpdater = LiveUpdater(tabs: tabs, jobs: jobs, feedback: feedback, display: display, runner: runner)
    oneScreen = OneScreen(for: settings, tabs: tabs, jobs: jobs, feedback: feedback, display: display, script: script)
  }
}
