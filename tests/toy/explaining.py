from gridwork.contract import Explainer, Explanation

EXPLAINER = Explainer(
    explain=lambda case, cells: Explanation(["Each row is read backwards."], {}),
    page_data=lambda case: {},
)
